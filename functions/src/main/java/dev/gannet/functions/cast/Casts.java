package dev.gannet.functions.cast;

import dev.gannet.core.type.TypeKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** Which casts exist: those of {@code pg_cast}, and those through the text form. */
public final class Casts {
  /** A number casts implicitly to those after it, and on assignment to those before it. */
  private static final List<TypeKind> NUMBERS =
      List.of(
          TypeKind.INT2,
          TypeKind.INT4,
          TypeKind.INT8,
          TypeKind.NUMERIC,
          TypeKind.FLOAT4,
          TypeKind.FLOAT8);

  private Casts() {}

  /** Whether a value of one type may be converted to another in a context. */
  public static boolean allowed(TypeKind from, TypeKind to, CastContext context) {
    return context(from, to).filter(needed -> needed.compareTo(context) <= 0).isPresent();
  }

  /** The least that a cast needs; empty if there is no such cast. */
  public static Optional<CastContext> context(TypeKind from, TypeKind to) {
    TypeCategory source = TypeCategory.of(from);
    TypeCategory target = TypeCategory.of(to);
    if (from == to || from == TypeKind.UNKNOWN) {
      return Optional.of(CastContext.IMPLICIT);
    } else if (source == target) {
      return Optional.of(widens(from, to) ? CastContext.IMPLICIT : CastContext.ASSIGNMENT);
    } else if (target == TypeCategory.STRING) {
      return Optional.of(CastContext.ASSIGNMENT);
    } else if ((source == TypeCategory.STRING && to != TypeKind.UNKNOWN)
        || EnumSet.of(from, to).equals(EnumSet.of(TypeKind.BOOL, TypeKind.INT4))) {
      return Optional.of(CastContext.EXPLICIT);
    }
    return Optional.empty();
  }

  private static boolean widens(TypeKind from, TypeKind to) {
    return NUMBERS.contains(from)
        ? NUMBERS.indexOf(from) < NUMBERS.indexOf(to)
        : from != TypeKind.TIMESTAMP;
  }
}
