package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.SessionValue;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.array.Constructs;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import dev.gannet.functions.cast.TypeCategory;
import dev.gannet.functions.codec.TextCodec;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts values to the types that their places need, and gives untyped ones their types. */
final class Coercion {
  /** The days from the transaction's date that the words for dates stand for. */
  private static final Map<String, Long> DAYS =
      Map.of("yesterday", -1L, "today", 0L, "tomorrow", 1L);

  private final Scope scope;

  Coercion(Scope scope) {
    this.scope = scope;
  }

  /** The last argument of a call that depends on the session's time zone. */
  Scalar zone() {
    return new Scalar.Constant(Bytes.of(scope.namespace().zone().name()), SqlType.TEXT);
  }

  /** Casts a value that has a type to one that is known to be reachable. */
  Scalar cast(Scalar value, SqlType type) {
    return applied(Form.CAST, value, type);
  }

  /** Converts to a type that is known to be reachable, unless only the modifier differs. */
  Scalar toUnmodified(Operand operand, SqlType type) {
    return operand.type().withoutModifier().equals(type) ? operand.value() : to(operand, type);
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
    if (!reaches(operand, type, CastContext.EXPLICIT)) {
      throw SqlError.of(
              SqlState.CANNOT_COERCE,
              "cannot cast type %s to %s",
              operand.type().displayName(),
              type.displayName())
          .at(position);
    }
    return new DomainBinder(scope).checked(to(operand, type), type, Scalar.TRUE);
  }

  /** Converts for storing in a column. In an error, the value is called {@code what}. */
  Scalar assign(Operand operand, String column, SqlType type, String what) {
    if (!reaches(operand, type, CastContext.ASSIGNMENT)) {
      throw SqlError.of(
              SqlState.DATATYPE_MISMATCH,
              "column \"%s\" is of type %s but %s is of type %s",
              column,
              type.displayName(),
              what,
              operand.type().displayName())
          .hint("You will need to rewrite or cast the expression.")
          .at(operand.position());
    }
    return convert(operand, type, Form.ASSIGN);
  }

  /** Converts the argument of a construct that takes one type, as WHERE and LIMIT do. */
  Scalar argument(String construct, Operand operand, SqlType type) {
    if (!reaches(operand, type, CastContext.ASSIGNMENT)) {
      throw SqlError.of(
              SqlState.DATATYPE_MISMATCH,
              "argument of %s must be type %s, not type %s",
              construct,
              type,
              operand.type().displayName())
          .at(operand.position());
    }
    return to(operand, type);
  }

  Scalar condition(String construct, Operand operand) {
    return argument(construct, operand, SqlType.BOOL);
  }

  private static boolean reaches(Operand operand, SqlType type, CastContext context) {
    List<Operand> fields = RowBinder.writtenFields(operand, type);
    return fields == null
        ? Casts.allowed(operand.type(), type, context)
        : IntStream.range(0, fields.size())
            .allMatch(i -> reaches(fields.get(i), type.fields().types().get(i), context));
  }

  private Scalar convert(Operand operand, SqlType type, Form form) {
    List<Operand> fields = RowBinder.writtenFields(operand, type);
    if (fields != null) {
      List<Scalar> values =
          IntStream.range(0, fields.size())
              .mapToObj(i -> convert(fields.get(i), type.fields().types().get(i), form))
              .toList();
      return applied(form, new Scalar.Apply(Constructs.ROW, values, type.base()), type);
    }
    scope.trace().ifPresent(trace -> trace.converts(operand, type));
    Scalar value = operand.value();
    if (operand.isUntyped()) {
      value =
          value instanceof Scalar.Parameter parameter
              ? scope.pass().parameters().infer(parameter, parameterType(type), operand.position())
              : literal(operand, type);
    }
    return applied(form, value, type);
  }

  /** The name of an object comes as text, and is looked up when the statement runs. */
  private static SqlType parameterType(SqlType wanted) {
    return ReferenceCasts.leadsToReference(wanted) ? SqlType.TEXT : wanted.withoutModifier();
  }

  private Scalar applied(Form form, Scalar value, SqlType type) {
    if (value.type().equals(type)) {
      return value;
    } else if (ReferenceCasts.leadsToReference(type)) {
      return new ReferenceCasts(scope).cast(value, type);
    }
    return new Scalar.Apply(
        form, Casts.needsZone(value.type(), type) ? List.of(value, zone()) : List.of(value), type);
  }

  /** The value of a word for the transaction's time or a day near it; null for any other text. */
  private @Nullable Scalar relativeTime(String text, SqlType type) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    Long days = Casts.allowed(SqlType.DATE, type, CastContext.IMPLICIT) ? DAYS.get(word) : null;
    if (days == null && !word.equals("now")) {
      return null;
    }
    Scalar now =
        scope.pass().parameters().session(SessionValue.of(SessionValue.Kind.TRANSACTION_START));
    return days == null
        ? now
        : new Scalar.Apply(
            Signature.of("+", TypeKind.DATE, TypeKind.INT4),
            List.of(cast(now, SqlType.DATE), new Scalar.Constant(days, SqlType.INT4)),
            SqlType.DATE);
  }

  /** Reads a literal, fitted to the type's modifier if it fits. */
  private Scalar literal(Operand operand, SqlType type) {
    if (!(operand.value() instanceof Scalar.Constant(Bytes text, _))) {
      return Scalars.nullOf(type.base());
    } else if (ReferenceCasts.leadsToReference(type)) {
      return new ReferenceCasts(scope).literal(text.toString(), type, operand.position());
    }
    Scalar time =
        TypeCategory.of(type.kind()) == TypeCategory.DATETIME
            ? relativeTime(text.toString(), type)
            : null;
    if (time != null) {
      return time;
    }
    try {
      return new Scalar.Constant(
          TextCodec.of(type, scope.namespace().literalZone()).parse(text.toString()), type.base());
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
    SqlType common = SqlType.UNKNOWN;
    for (Operand operand : operands) {
      SqlType wider = wider(common, operand.type().withoutModifier());
      if (wider == null) {
        throw SqlError.of(
                SqlState.DATATYPE_MISMATCH,
                "%s types %s and %s cannot be matched",
                construct,
                common.displayName(),
                operand.type().displayName())
            .at(operand.position());
      }
      common = wider;
    }
    if (common.kind() == TypeKind.UNKNOWN) {
      return SqlType.TEXT;
    }
    for (Operand operand : operands) {
      if (!Casts.allowed(operand.type(), common, CastContext.IMPLICIT)) {
        throw SqlError.of(
                SqlState.CANNOT_COERCE,
                "%s could not convert type %s to %s",
                construct,
                operand.type().displayName(),
                common)
            .at(operand.position());
      }
    }
    SqlType first = operands.getFirst().type();
    return operands.stream().allMatch(operand -> operand.type().equals(first)) ? first : common;
  }

  /** The type that {@link #commonType} would pick, without a modifier; null for an error. */
  static @Nullable SqlType commonTypeIfAny(List<Operand> operands) {
    SqlType common = SqlType.UNKNOWN;
    for (Operand operand : operands) {
      common = wider(common, operand.type().withoutModifier());
      if (common == null) {
        return null;
      }
    }
    SqlType chosen = common.kind() == TypeKind.UNKNOWN ? SqlType.TEXT : common;
    return operands.stream()
            .allMatch(operand -> Casts.allowed(operand.type(), chosen, CastContext.IMPLICIT))
        ? chosen
        : null;
  }

  /** The better of two candidates for a common type, or null if they are of unlike categories. */
  static @Nullable SqlType wider(SqlType current, SqlType next) {
    if (current.kind() == TypeKind.UNKNOWN) {
      return next;
    } else if (next.kind() == TypeKind.UNKNOWN || next.equals(current)) {
      return current;
    } else if (TypeCategory.of(current.kind()) != TypeCategory.of(next.kind())) {
      return null;
    }
    boolean widens =
        !TypeCategory.isPreferred(current.kind())
            && Casts.allowed(current, next, CastContext.IMPLICIT)
            && !Casts.allowed(next, current, CastContext.IMPLICIT);
    return widens ? next : current;
  }
}
