package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the comparison of two values: picks the types to compare in, and converts to them. */
final class Comparisons {
  /** PostgreSQL compares any two kinds of one of these families without a cast. */
  private static final List<List<TypeKind>> FAMILIES =
      List.of(
          List.of(TypeKind.BOOL),
          List.of(TypeKind.INT2, TypeKind.INT4, TypeKind.INT8),
          List.of(TypeKind.FLOAT4, TypeKind.FLOAT8),
          List.of(TypeKind.NUMERIC),
          List.of(TypeKind.BPCHAR),
          List.of(TypeKind.TEXT, TypeKind.NAME),
          List.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ),
          List.of(TypeKind.TIME),
          List.of(TypeKind.TIMETZ),
          List.of(TypeKind.OID),
          List.of(TypeKind.OIDVECTOR),
          List.of(TypeKind.CHAR),
          List.of(TypeKind.BYTEA),
          List.of(TypeKind.UUID),
          List.of(TypeKind.JSONB),
          List.of(TypeKind.ARRAY),
          List.of(TypeKind.ROW),
          List.of(TypeKind.ENUM),
          List.of(TypeKind.INTERVAL));

  private static final Set<List<TypeKind>> CANDIDATES =
      FAMILIES.stream()
          .flatMap(kinds -> kinds.stream().flatMap(a -> kinds.stream().map(b -> List.of(a, b))))
          .collect(Collectors.toUnmodifiableSet());

  private static final Map<String, Comparison> BY_SYMBOL =
      Stream.of(Comparison.values())
          .collect(Collectors.toUnmodifiableMap(Comparison::symbol, Function.identity()));

  private final Coercion coercion;

  Comparisons(Coercion coercion) {
    this.coercion = coercion;
  }

  static @Nullable Comparison of(String symbol) {
    return BY_SYMBOL.get(symbol);
  }

  Scalar compare(Comparison comparison, Operand left, Operand right, int position) {
    return new Scalar.Apply(comparison, sides(comparison, left, right, position), SqlType.BOOL);
  }

  Scalar notDistinct(Operand left, Operand right, int position) {
    List<Scalar> sides = sides(Comparison.EQ, left, right, position);
    return new Scalar.Apply(Form.NOT_DISTINCT, sides, SqlType.BOOL);
  }

  /** Whether a value is among others, which are all of one kind. */
  Scalar in(Operand value, List<Operand> list, int position) {
    List<SqlType> types = types(Comparison.EQ, value, list.getFirst(), position);
    List<Scalar> arguments = new ArrayList<>();
    arguments.add(comparable(value, types.getFirst(), types.getLast()));
    for (Operand item : list) {
      arguments.add(comparable(item, types.getLast(), types.getFirst()));
    }
    return new Scalar.Apply(Form.IN, arguments, SqlType.BOOL);
  }

  /** The types that PostgreSQL's operator for these two takes. */
  static List<SqlType> types(Comparison comparison, Operand left, Operand right, int position) {
    Invocation invocation =
        new Invocation(comparison.symbol(), List.of(left.type(), right.type()), true, position);
    List<TypeKind> kinds = invocation.choose(CANDIDATES);
    if (kinds.getFirst() == TypeKind.ROW) {
      return Collections.nCopies(2, Coercion.commonType("row comparison", List.of(left, right)));
    }
    return invocation.types(kinds);
  }

  private List<Scalar> sides(Comparison comparison, Operand left, Operand right, int position) {
    List<SqlType> types = types(comparison, left, right, position);
    return List.of(
        comparable(left, types.getFirst(), types.getLast()),
        comparable(right, types.getLast(), types.getFirst()));
  }

  /** One side, which the operator takes as {@code type}, as {@link Comparison} needs it. */
  private Scalar comparable(Operand operand, SqlType type, SqlType other) {
    boolean heldAsText = type.kind() == TypeKind.TEXT && operand.kind().isText();
    Scalar value =
        heldAsText
            ? operand.value()
            : type.isArray() ? coercion.to(operand, type) : coercion.toUnmodified(operand, type);
    return widens(type, other) ? coercion.cast(value, other) : Scalars.comparable(value);
  }

  /** The types in which two sides are compared, given those that the operator takes. */
  static List<SqlType> held(List<SqlType> taken) {
    SqlType left = taken.getFirst();
    SqlType right = taken.getLast();
    return left.holdsPadding()
        ? List.of(SqlType.TEXT, SqlType.TEXT)
        : List.of(widens(left, right) ? right : left, widens(right, left) ? left : right);
  }

  private static boolean widens(SqlType type, SqlType other) {
    return type.kind() != other.kind()
        && (other.kind() == TypeKind.FLOAT8
            || other.kind() == TypeKind.TIMESTAMPTZ
            || type.kind() == TypeKind.DATE);
  }
}
