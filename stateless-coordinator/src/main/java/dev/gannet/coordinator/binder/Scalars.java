package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Operator;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.array.Constructs;
import java.util.List;
import java.util.stream.Stream;

/** Builds the bound expressions that many constructs are lowered to. */
final class Scalars {
  static final Scalar FALSE = new Scalar.Constant(0L, SqlType.BOOL);

  private Scalars() {}

  static Scalar nullOf(SqlType type) {
    return new Scalar.Constant(null, type);
  }

  static Scalar test(Operator operator, Scalar... arguments) {
    return new Scalar.Apply(operator, List.of(arguments), SqlType.BOOL);
  }

  static Scalar not(Scalar condition) {
    return test(Form.NOT, condition);
  }

  static Scalar notIf(boolean negated, Scalar condition) {
    return negated ? not(condition) : condition;
  }

  static Scalar and(List<Scalar> conditions) {
    return conditions.isEmpty() ? Scalar.TRUE : junction(Form.AND, conditions);
  }

  static Scalar or(List<Scalar> conditions) {
    return conditions.isEmpty() ? FALSE : junction(Form.OR, conditions);
  }

  private static Scalar junction(Form form, List<Scalar> conditions) {
    return conditions.size() == 1
        ? conditions.getFirst()
        : new Scalar.Apply(form, List.copyOf(conditions), SqlType.BOOL);
  }

  static Scalar cast(Scalar value, SqlType type) {
    return value.type().equals(type) ? value : new Scalar.Apply(Form.CAST, List.of(value), type);
  }

  /**
   * A value in the form that is compared, sorted and grouped: without a {@code bpchar}'s padding.
   */
  static Scalar unpadded(Scalar value) {
    if (!value.type().holdsPadding()) {
      return value;
    } else if (value instanceof Scalar.Constant constant) {
      return new Scalar.Constant(
          constant.value() instanceof Bytes text ? trimmed(text) : null, SqlType.TEXT);
    }
    return cast(value, SqlType.TEXT);
  }

  private static Bytes trimmed(Bytes text) {
    int length = text.length();
    while (length > 0 && text.array()[length - 1] == ' ') {
      length--;
    }
    return Bytes.copyOf(text.array(), 0, length);
  }

  static Scalar when(Scalar condition, Scalar then, Scalar otherwise) {
    return new Scalar.Apply(Form.CASE, List.of(condition, then, otherwise), then.type());
  }

  /** A value as a {@link Comparison} takes it. */
  static Scalar comparable(Scalar value) {
    return !value.type().needsKey() || value.type().holdsPadding()
        ? unpadded(value)
        : new Scalar.Apply(Constructs.KEY, List.of(value), SqlType.BYTEA);
  }

  /** The parts of an expression that are not operators. */
  static Stream<Scalar> leaves(Scalar value) {
    return value instanceof Scalar.Apply apply
        ? apply.arguments().stream().flatMap(Scalars::leaves)
        : Stream.of(value);
  }
}
