package dev.gannet.functions.arithmetic;

import dev.gannet.core.vector.Decimal128Vector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.Nulls;
import org.jspecify.annotations.Nullable;

/** Moves numerics into and out of the 128-bit form, and computes on it. */
public final class WideDecimals {
  private WideDecimals() {}

  /** Numerics or integers in 128 bits, or {@code null} if they are held as objects. */
  public static @Nullable Decimal128Vector of(Vector vector, Scratch scratch) {
    return switch (vector.flatten(scratch)) {
      case Decimal128Vector wide -> wide;
      case Decimal64Vector narrow -> widen(narrow, scratch);
      case LongVector integers -> widen(new Decimal64Vector(integers, 0), scratch);
      case FlatVector _ -> null;
    };
  }

  private static Decimal128Vector widen(Decimal64Vector narrow, Scratch scratch) {
    int rows = narrow.size();
    long[] low = narrow.unscaled().values();
    long[] high = scratch.longs(rows);
    for (int i = 0; i < rows; i++) {
      high[i] = low[i] >> 63;
    }
    return new Decimal128Vector(
        high, low, narrow.scale(), narrow.displayScales(), narrow.nulls(), rows);
  }

  /** The same values, in 64 bits if they all fit. */
  public static FlatVector narrowed(Decimal128Vector wide) {
    for (int i = 0; i < wide.size(); i++) {
      if (wide.high()[i] != wide.low()[i] >> 63 && !wide.isNull(i)) {
        return wide;
      }
    }
    LongVector unscaled = new LongVector(wide.low(), wide.nulls(), wide.size());
    return new Decimal64Vector(unscaled.measured(), wide.scale(), wide.displayScales());
  }

  /**
   * The values at a scale no smaller than their own, or {@code null} on overflow. Display scales
   * are not kept.
   */
  public static @Nullable Decimal128Vector at(Decimal128Vector wide, int scale, Scratch scratch) {
    if (scale == wide.scale()) {
      return wide;
    }
    int rows = wide.size();
    long[] high = scratch.longs(rows);
    long[] low = scratch.longs(rows);
    Int128 value = new Int128();
    for (int i = 0; i < rows; i++) {
      value.set(wide.high()[i], wide.low()[i]);
      if (!value.scaleUp(scale - wide.scale()) && !wide.isNull(i)) {
        return null;
      }
      high[i] = value.high();
      low[i] = value.low();
    }
    return new Decimal128Vector(high, low, scale, null, wide.nulls(), rows);
  }

  /** Applies an operation to the unscaled values, or gives {@code null} on overflow. */
  static @Nullable FlatVector apply(
      ExactOperation operation,
      Decimal128Vector left,
      Decimal128Vector right,
      int scale,
      byte @Nullable [] displayScales,
      Scratch scratch) {
    int rows = left.size();
    boolean[] nulls = Nulls.union(left.nulls(), right.nulls(), rows, scratch);
    long[] high = scratch.longs(rows);
    long[] low = scratch.longs(rows);
    Int128 value = new Int128();
    for (int i = 0; i < rows; i++) {
      value.set(left.high()[i], left.low()[i]);
      boolean fits =
          switch (operation) {
            case ADD -> value.add(right.high()[i], right.low()[i]);
            case SUBTRACT -> value.subtract(right.high()[i], right.low()[i]);
            case MULTIPLY -> value.multiply(right.high()[i], right.low()[i]);
          };
      if (!fits && (nulls == null || !nulls[i])) {
        return null;
      }
      high[i] = value.high();
      low[i] = value.low();
    }
    return narrowed(new Decimal128Vector(high, low, scale, displayScales, nulls, rows));
  }
}
