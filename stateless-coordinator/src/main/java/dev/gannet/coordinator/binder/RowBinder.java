package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.RowValue;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.array.Constructs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds rows as values, and the selection of their fields. */
final class RowBinder {
  private final Scope scope;

  RowBinder(Scope scope) {
    this.scope = scope;
  }

  /** The fields of a row constructor, with its stars expanded. */
  List<Operand> fields(Expression.Row row) {
    List<Operand> fields = new ArrayList<>();
    for (Expression field : row.fields()) {
      if (field instanceof Expression.Star star) {
        new ColumnLookup(scope)
            .expand(star)
            .forEach(column -> fields.add(new Operand(column.value(), star)));
      } else if (field instanceof Expression.FieldOf all && all.field() == null) {
        expand(all).values().forEach(value -> fields.add(new Operand(value, all)));
      } else {
        fields.add(scope.bind(field));
      }
    }
    return fields;
  }

  Scalar constructor(Expression.Row row) {
    List<Scalar> values = fields(row).stream().map(scope.coercion()::typed).toList();
    return of(IntStream.rangeClosed(1, values.size()).mapToObj(i -> "f" + i).toList(), values);
  }

  /** A row of the columns of a FROM item. */
  Scalar of(List<ColumnLookup.Found> columns) {
    return of(
        columns.stream().map(column -> column.field().name()).toList(),
        columns.stream().map(ColumnLookup.Found::value).toList());
  }

  /**
   * Fields lose their modifiers, so that finding the common type of two rows never cuts a value.
   */
  private Scalar of(List<String> names, List<Scalar> values) {
    List<Scalar> fields =
        values.stream()
            .map(value -> scope.coercion().cast(value, value.type().withoutModifier()))
            .toList();
    SqlType type = SqlType.row(names, fields.stream().map(Scalar::type).toList());
    return fields.isEmpty()
        ? new Scalar.Constant(new RowValue(List.of()).toBytes(), type)
        : new Scalar.Apply(Constructs.ROW, fields, type);
  }

  Scalar field(Expression.FieldOf selection) {
    if (selection.field() == null) {
      throw SqlError.unsupported("row expansion via \"*\" here").at(selection.position());
    }
    Operand row = scope.bind(selection.operand());
    if (row.kind() != TypeKind.ROW) {
      throw SqlError.of(
              SqlState.WRONG_OBJECT_TYPE,
              "column notation .%s applied to type %s, which is not a composite type",
              selection.field(),
              row.type().displayName())
          .at(row.position());
    }
    int index = row.type().fields().names().indexOf(selection.field());
    if (index < 0) {
      throw SqlError.of(
              SqlState.UNDEFINED_COLUMN,
              "column \"%s\" not found in data type %s",
              selection.field(),
              row.type())
          .at(row.position());
    }
    return field(row.value(), index);
  }

  /** The fields that {@code (row).*} stands for, by name. */
  SequencedMap<String, Scalar> expand(Expression.FieldOf all) {
    Operand row = scope.bind(all.operand());
    if (row.kind() != TypeKind.ROW) {
      throw SqlError.of(
          SqlState.WRONG_OBJECT_TYPE, "type %s is not composite", row.type().displayName());
    }
    SequencedMap<String, Scalar> fields = new LinkedHashMap<>();
    for (String name : row.type().fields().names()) {
      Operand again = fields.isEmpty() ? row : new ExpressionBinder(scope).again(row);
      if (fields.put(name, field(again.value(), fields.size())) != null) {
        throw SqlError.unsupported("expanding a row that has two fields of one name")
            .at(all.position());
      }
    }
    return fields;
  }

  static Scalar field(Scalar row, int index) {
    if (row instanceof Scalar.Apply made && made.operator().equals(Constructs.ROW)) {
      return made.arguments().get(index);
    }
    return new Scalar.Apply(
        Constructs.FIELD,
        List.of(row, new Scalar.Constant((long) index, SqlType.INT4)),
        row.type().fields().types().get(index));
  }

  /** A row is null if all of its fields are, and is not null if none is. */
  static Scalar isNull(Scalar row, boolean negated) {
    Scalar wanted = negated ? Scalars.FALSE : Scalar.TRUE;
    return Scalars.test(Form.COALESCE, Scalars.test(Constructs.ALL_FIELDS, row, wanted), wanted);
  }

  /**
   * The fields of an operand that was written as a row constructor, its literals still untyped, for
   * converting one by one to a row type; null for any other operand or type.
   */
  static @Nullable List<Operand> writtenFields(Operand operand, SqlType target) {
    if (target.kind() != TypeKind.ROW
        || !(operand.source() instanceof Expression.Row written)
        || !(operand.value() instanceof Scalar.Apply made)
        || !made.operator().equals(Constructs.ROW)
        || made.arguments().size() != written.fields().size()
        || made.arguments().size() != target.fields().types().size()) {
      return null;
    }
    List<Operand> fields = new ArrayList<>();
    for (Expression source : written.fields()) {
      Scalar value = made.arguments().get(fields.size());
      boolean untyped =
          source instanceof Expression.StringLiteral || source instanceof Expression.NullLiteral;
      fields.add(
          new Operand(
              untyped && value instanceof Scalar.Constant constant
                  ? new Scalar.Constant(constant.value(), SqlType.UNKNOWN)
                  : value,
              source));
    }
    return fields;
  }
}
