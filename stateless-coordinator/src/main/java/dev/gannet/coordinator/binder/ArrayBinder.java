package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.array.Constructs;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import dev.gannet.functions.set.CatalogSets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds array constructors, subscripts, and operators with ANY or ALL of an array. */
final class ArrayBinder {
  private final Scope scope;
  private final Coercion coercion;

  ArrayBinder(Scope scope) {
    this.scope = scope;
    this.coercion = scope.coercion();
  }

  /** Given the array type that it is about to be cast to, it casts each element instead. */
  Scalar constructor(Expression.ArrayConstructor array, @Nullable SqlType target) {
    List<Operand> elements = new ArrayList<>();
    for (Expression element : array.elements()) {
      elements.add(
          element instanceof Expression.ArrayConstructor inner
              ? new Operand(constructor(inner, target), inner)
              : scope.bind(element));
    }
    if (elements.isEmpty() && target == null) {
      throw SqlError.of(SqlState.INDETERMINATE_DATATYPE, "cannot determine type of empty array")
          .hint("Explicitly cast to the desired type, for example ARRAY[]::integer[].")
          .at(array.position());
    }
    boolean nested = elements.stream().anyMatch(element -> element.kind() == TypeKind.ARRAY);
    SqlType type =
        target == null
            ? Coercion.commonType("ARRAY", elements)
            : nested ? target : target.element();
    if (type.kind().arrayOid() == 0 && type.parts() == null) {
      throw SqlError.of(
              SqlState.UNDEFINED_OBJECT, "could not find array type for data type %s", type)
          .at(array.position());
    }
    List<Scalar> values =
        elements.stream()
            .map(element -> coercion.explicit(element, type, element.position()))
            .toList();
    return values.isEmpty()
        ? new Scalar.Constant(ArrayValue.EMPTY.toBytes(), type.array())
        : new Scalar.Apply(Constructs.ARRAY, values, type.array());
  }

  Scalar subscripted(Expression.Subscripted selection) {
    Operand operand = scope.bind(selection.operand());
    List<Expression.Subscript> subscripts = selection.subscripts();
    boolean slices = subscripts.stream().anyMatch(Expression.Subscript::slice);
    if (operand.kind() == TypeKind.JSONB) {
      return member(operand, subscripts, slices);
    } else if (operand.kind() == TypeKind.NAME && !slices && subscripts.size() == 1) {
      return new Scalar.Apply(
          CatalogSets.BYTE_OF_NAME,
          List.of(operand.value(), bound(subscripts.getFirst().upper(), 0)),
          SqlType.CHAR);
    } else if (!operand.type().isArray()) {
      throw SqlError.of(
              SqlState.DATATYPE_MISMATCH,
              "cannot subscript type %s because it does not support subscripting",
              operand.type().displayName())
          .at(operand.position());
    }
    ArrayValue.checkDimensions(subscripts.size());
    List<Scalar> arguments = new ArrayList<>(List.of(operand.value()));
    for (Expression.Subscript subscript : subscripts) {
      if (slices) {
        arguments.add(bound(subscript.lower(), subscript.slice() ? Integer.MIN_VALUE : 1));
      }
      arguments.add(bound(subscript.upper(), Integer.MAX_VALUE));
    }
    SqlType element = operand.type().element();
    return slices
        ? new Scalar.Apply(Constructs.SLICE, arguments, element.array())
        : new Scalar.Apply(Constructs.ELEMENT, arguments, element);
  }

  private Scalar bound(@Nullable Expression bound, long omitted) {
    if (bound == null) {
      return new Scalar.Constant(omitted, SqlType.INT4);
    }
    Operand value = scope.bind(bound);
    if (!Casts.allowed(value.type(), SqlType.INT4, CastContext.ASSIGNMENT)) {
      throw SqlError.of(SqlState.DATATYPE_MISMATCH, "array subscript must have type integer")
          .at(value.position());
    }
    return coercion.to(value, SqlType.INT4);
  }

  /** The subscripts of jsonb are a path. */
  private Scalar member(Operand document, List<Expression.Subscript> subscripts, boolean slices) {
    if (slices) {
      throw SqlError.of(SqlState.DATATYPE_MISMATCH, "jsonb subscript does not support slices")
          .at(document.position());
    }
    List<Scalar> steps = new ArrayList<>();
    for (Expression.Subscript subscript : subscripts) {
      Operand step = scope.bind(requireNonNull(subscript.upper()));
      if (Stream.of(SqlType.INT4, SqlType.TEXT)
          .noneMatch(type -> Casts.allowed(step.type(), type, CastContext.IMPLICIT))) {
        throw SqlError.of(
                SqlState.DATATYPE_MISMATCH,
                "subscript type %s is not supported",
                step.type().displayName())
            .hint("jsonb subscript must be coercible to either integer or text.")
            .at(step.position());
      }
      steps.add(coercion.to(step, SqlType.TEXT));
    }
    Operand path = document.with(new Scalar.Apply(Constructs.ARRAY, steps, SqlType.TEXT.array()));
    return new CallBinder(scope).operator("#>", List.of(document, path), document.position());
  }

  Scalar quantified(Expression.QuantifiedArray test) {
    Operand value = scope.bind(test.operand());
    Operand array = scope.bind(test.array());
    if (!array.isUntyped() && !array.type().isArray()) {
      throw SqlError.of(
              SqlState.WRONG_OBJECT_TYPE, "op ANY/ALL (array) requires array on right side")
          .at(test.position());
    }
    Operand element =
        array.with(Scalars.nullOf(array.isUntyped() ? SqlType.UNKNOWN : array.type().element()));
    Comparison comparison = Comparisons.of(test.symbol());
    List<SqlType> taken =
        comparison != null
            ? Comparisons.types(comparison, value, element, test.position())
            : operatorTypes(test, value, element);
    if (taken.getLast().kind() == TypeKind.ARRAY) {
      throw SqlError.of(
              SqlState.UNDEFINED_OBJECT,
              "could not find array type for data type %s",
              taken.getLast())
          .at(test.position());
    }
    List<SqlType> held = comparison != null ? Comparisons.held(taken) : taken;
    return Scalars.test(
        Constructs.QUANTIFIED,
        coercion.cast(coercion.to(value, taken.getFirst()), held.getFirst()),
        coercion.cast(coercion.to(array, taken.getLast().array()), held.getLast().array()),
        new Scalar.Constant(Bytes.of(test.symbol()), SqlType.TEXT),
        test.all() ? Scalar.TRUE : Scalars.FALSE);
  }

  private List<SqlType> operatorTypes(
      Expression.QuantifiedArray test, Operand value, Operand element) {
    Operand left = value.with(Scalars.nullOf(value.type()));
    Scalar.Apply call =
        (Scalar.Apply)
            new CallBinder(scope).operator(test.symbol(), List.of(left, element), test.position());
    if (call.type().kind() != TypeKind.BOOL) {
      throw SqlError.of(
              SqlState.WRONG_OBJECT_TYPE, "op ANY/ALL (array) requires operator to yield boolean")
          .at(test.position());
    }
    return call.arguments().stream().map(argument -> argument.type().withoutModifier()).toList();
  }
}
