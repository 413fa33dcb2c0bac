package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import dev.gannet.functions.cast.TypeCategory;
import dev.gannet.functions.codec.TextCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts values to the types that their places need, and gives untyped ones their types. */
final class Coercion {
  private final Placeholders parameters;

  Coercion(Placeholders parameters) {
    this.parameters = parameters;
  }

  /** Converts to a kind that is known to be reachable. A value of that kind keeps its modifier. */
  Scalar toKind(Operand operand, TypeKind kind) {
    return operand.kind() == kind ? operand.value() : to(operand, SqlType.of(kind));
  }

  /** Converts to exactly a type that is known to be reachable. */
  Scalar to(Operand operand, SqlType type) {
    return convert(operand, type, Form.CAST);
  }

  /** The value as it is, or as text if it has no type. */
  Scalar typed(Operand operand) {
    return operand.isUntyped() ? to(operand, SqlType.TEXT) : operand.value();
  }

  Scalar explicit(Operand operand, SqlType type, int position) {
    if (!Casts.allowed(operand.kind(), type.kind(), CastContext.EXPLICIT)) {
      throw SqlError.of(
              SqlState.CANNOT_COERCE,
              "cannot cast type %s to %s",
              operand.kind().displayName(),
              type.kind().displayName())
          .at(position);
    }
    return to(operand, type);
  }

  /** Converts for storing in a column. In an error, the value is called {@code what}. */
  Scalar assign(Operand operand, String column, SqlType type, String what) {
    if (!Casts.allowed(operand.kind(), type.kind(), CastContext.ASSIGNMENT)) {
      throw SqlError.of(
              SqlState.DATATYPE_MISMATCH,
              "column \"%s\" is of type %s but %s is of type %s",
              column,
              type.kind().displayName(),
              what,
              operand.kind().displayName())
          .hint("You will need to rewrite or cast the expression.")
          .at(operand.position());
    }
    return convert(operand, type, Form.ASSIGN);
  }

  /** Converts the argument of a construct that takes one type, as WHERE and LIMIT do. */
  Scalar argument(String construct, Operand operand, SqlType type) {
    if (!Casts.allowed(operand.kind(), type.kind(), CastContext.ASSIGNMENT)) {
      throw SqlError.of(
              SqlState.DATATYPE_MISMATCH,
              "argument of %s must be type %s, not type %s",
              construct,
              type,
              operand.kind().displayName())
          .at(operand.position());
    }
    return to(operand, type);
  }

  Scalar condition(String construct, Operand operand) {
    return argument(construct, operand, SqlType.BOOL);
  }

  private Scalar convert(Operand operand, SqlType type, Form form) {
    Scalar value = operand.value();
    if (operand.isUntyped()) {
      value =
          value instanceof Scalar.Parameter parameter
              ? parameters.infer(parameter, type.kind(), operand.position())
              : literal(operand, type);
    }
    return value.type().equals(type) ? value : new Scalar.Apply(form, List.of(value), type);
  }

  /** Reads a literal, fitted to the type's modifier if it fits. */
  private static Scalar literal(Operand operand, SqlType type) {
    if (!(operand.value() instanceof Scalar.Constant(Bytes text, _))) {
      return Scalars.nullOf(type);
    }
    try {
      return new Scalar.Constant(TextCodec.of(type).parse(text.toString()), type);
    } catch (SqlError e) {
      // An interval's modifier says how to read the text. With other types, the cast that follows
      // decides whether a value that does not fit is cut or refused.
      if (type.hasModifier() && type.kind() != TypeKind.INTERVAL) {
        return literal(operand, type.withoutModifier());
      }
      throw e.at(operand.position());
    }
  }

  /**
   * The type that a construct's alternatives are all converted to. It has a modifier only if they
   * all have that one.
   */
  static SqlType commonType(String construct, List<Operand> operands) {
    TypeKind common = TypeKind.UNKNOWN;
    for (Operand operand : operands) {
      TypeKind wider = wider(common, operand.kind());
      if (wider == null) {
        throw SqlError.of(
                SqlState.DATATYPE_MISMATCH,
                "%s types %s and %s cannot be matched",
                construct,
                common.displayName(),
                operand.kind().displayName())
            .at(operand.position());
      }
      common = wider;
    }
    if (common == TypeKind.UNKNOWN) {
      return SqlType.TEXT;
    }
    SqlType first = operands.getFirst().type();
    return operands.stream().allMatch(operand -> operand.type().equals(first))
        ? first
        : SqlType.of(common);
  }

  /** The kind that {@link #commonType} would pick, or null where it would raise an error. */
  static @Nullable TypeKind commonKind(List<Operand> operands) {
    TypeKind common = TypeKind.UNKNOWN;
    for (Operand operand : operands) {
      common = wider(common, operand.kind());
      if (common == null) {
        return null;
      }
    }
    return common == TypeKind.UNKNOWN ? TypeKind.TEXT : common;
  }

  private static @Nullable TypeKind wider(TypeKind current, TypeKind next) {
    if (current == TypeKind.UNKNOWN) {
      return next;
    } else if (next == TypeKind.UNKNOWN || next == current) {
      return current;
    } else if (TypeCategory.of(current) != TypeCategory.of(next)) {
      return null;
    }
    boolean widens =
        !TypeCategory.isPreferred(current)
            && Casts.allowed(current, next, CastContext.IMPLICIT)
            && !Casts.allowed(next, current, CastContext.IMPLICIT);
    return widens ? next : current;
  }
}
