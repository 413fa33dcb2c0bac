package dev.gannet.functions.set;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.registry.FunctionRegistry;

/** Decides which rows TABLESAMPLE takes, by a hash of their addresses. */
public final class Sampling {
  /** Takes a file, a position in it, how many rows go together, a percentage and a seed. */
  public static final Signature IS_TAKEN =
      Signature.of(
          "$sampled",
          TypeKind.INT8,
          TypeKind.INT8,
          TypeKind.INT8,
          TypeKind.FLOAT8,
          TypeKind.FLOAT8);

  private Sampling() {}

  static void register(FunctionRegistry.Builder registry) {
    registry
        .scalar(IS_TAKEN.name())
        .method(
            Sampling.class,
            "isTaken",
            TypeKind.BOOL,
            IS_TAKEN.arguments().toArray(TypeKind[]::new));
  }

  /** A NULL percentage or seed arrives as NaN. */
  static boolean isTaken(long file, long position, long together, double percent, double seed) {
    if (!(percent >= 0 && percent <= 100)) {
      throw SqlError.of(
          SqlState.INVALID_TABLESAMPLE_ARGUMENT, "sample percentage must be between 0 and 100");
    } else if (Double.isNaN(seed)) {
      throw SqlError.of(
          SqlState.INVALID_TABLESAMPLE_REPEAT, "TABLESAMPLE REPEATABLE parameter cannot be null");
    }
    long hash =
        mixed(mixed(mixed(Double.doubleToLongBits(seed + 0.0)) + file) + position / together);
    return (hash >>> 11) * 0x1p-53 * 100 < percent;
  }

  private static long mixed(long word) {
    long hash = (word ^ word >>> 32) * 0x9e3779b97f4a7c15L;
    return (hash ^ hash >>> 29) * 0xd6e8feb86659fd93L;
  }
}
