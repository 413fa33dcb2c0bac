package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.List;

/** A bound expression, and the syntax that errors about it point at. */
record Operand(Scalar value, Expression source) {
  SqlType type() {
    return value.type();
  }

  TypeKind kind() {
    return value.type().kind();
  }

  boolean isUntyped() {
    return kind() == TypeKind.UNKNOWN;
  }

  int position() {
    return source.start();
  }

  Operand with(Scalar other) {
    return new Operand(other, source);
  }

  static List<SqlType> types(List<Operand> operands) {
    return operands.stream().map(Operand::type).toList();
  }
}
