package dev.gannet.functions.cast;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.Kernel;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** The casts of {@code pg_cast}, and those through the text form. */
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

  /**
   * A new kernel for a cast that exists, from one argument to a type with its modifier.
   *
   * @param explicit whether text that is too long is cut, rather than an error
   */
  public static Kernel kernel(SqlType from, SqlType to, boolean explicit) {
    if (context(from.kind(), to.kind()).isEmpty()) {
      throw SqlError.internal("there is no cast from %s to %s", from, to);
    }
    Kernel conversion = Conversions.kernel(from, to);
    if (!to.hasModifier() || from.equals(to)) {
      return conversion;
    }
    Kernel fitting = Fitting.kernel(to, explicit);
    return (arguments, rows, scratch) ->
        fitting.apply(new Vector[] {conversion.apply(arguments, rows, scratch)}, rows, scratch);
  }

  private static boolean widens(TypeKind from, TypeKind to) {
    return NUMBERS.contains(from)
        ? NUMBERS.indexOf(from) < NUMBERS.indexOf(to)
        : from != TypeKind.TIMESTAMP;
  }
}
