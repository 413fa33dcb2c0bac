package dev.gannet.functions.arithmetic;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.MethodKernel;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Rounds vectors of numerics to a scale. Any thread may call it. */
public final class NumericRounding {
  private NumericRounding() {}

  /**
   * Rounds to a {@code numeric(precision, scale)}. It fails on a value that is too large for it.
   */
  public static Vector fit(Vector values, int precision, int scale, int rows, Scratch scratch) {
    LongOperand rounded = rescaleNarrow(values, scale, RoundingMode.HALF_UP, rows, scratch);
    if (rounded != null && !hasAtMost(precision, rounded)) {
      rounded = rounded.measured(rows);
    }
    if (rounded != null && hasAtMost(precision, rounded)) {
      return new Decimal64Vector(rounded.toVector(rows, scratch), scale);
    }
    return NumericArithmetic.onObjects(
        "fit",
        rows,
        scratch,
        values,
        ConstantVector.of(SqlType.INT4, (long) precision, rows),
        ConstantVector.of(SqlType.INT4, (long) scale, rows));
  }

  private static boolean hasAtMost(int digits, LongOperand values) {
    if (digits > Decimals.MAX_LONG_DIGITS) {
      return true;
    }
    long largest = Decimals.powerOfTen(digits) - 1;
    return values.isWithin(-largest, largest);
  }

  /**
   * The kernel that rounds its first argument to the scale in its second.
   *
   * @param mode {@code HALF_UP}, {@code DOWN}, {@code CEILING} or {@code FLOOR}
   */
  static Kernel kernel(RoundingMode mode) {
    Kernel onObjects =
        MethodKernel.of(NumericRounding.class, "rescaleObject")
            .withConstant(SqlType.INT4, (long) mode.ordinal());
    return (arguments, rows, scratch) -> {
      LongOperand scales = LongOperand.of(arguments[1], scratch);
      if (scales.isConstant() && scales.nulls() == null) {
        int scale = (int) scales.min();
        LongOperand rounded = rescaleNarrow(arguments[0], scale, mode, rows, scratch);
        if (rounded != null) {
          return new Decimal64Vector(rounded.toVector(rows, scratch), scale);
        }
      }
      return onObjects.apply(arguments, rows, scratch);
    };
  }

  static Numeric rescaleObject(Numeric value, int scale, int mode) {
    return Numerics.rescale(value, scale, RoundingMode.values()[mode]);
  }

  private static @Nullable LongOperand rescaleNarrow(
      Vector values, int scale, RoundingMode mode, int rows, Scratch scratch) {
    NarrowDecimals narrow = NarrowDecimals.of(values, scratch);
    if (narrow == null || scale < 0 || scale > Decimals.MAX_SCALE) {
      return null;
    } else if (scale >= narrow.scale()) {
      return narrow.at(scale, rows, scratch);
    } else if (narrow.scale() - scale > Decimals.MAX_LONG_DIGITS) {
      return null;
    }
    long unit = Decimals.powerOfTen(narrow.scale() - scale);
    LongVector unscaled = narrow.unscaled().toVector(rows, scratch);
    long[] rounded = scratch.longs(rows);
    for (int i = 0; i < rows; i++) {
      rounded[i] = divide(unscaled.values()[i], unit, mode);
    }
    return new LongOperand(
        rounded,
        unscaled.nulls(),
        divide(unscaled.min(), unit, mode),
        divide(unscaled.max(), unit, mode));
  }

  private static long divide(long value, long unit, RoundingMode mode) {
    return switch (mode) {
      case HALF_UP -> value / unit + (Math.abs(value % unit) * 2 >= unit ? Long.signum(value) : 0);
      case DOWN -> value / unit;
      case CEILING -> Math.ceilDiv(value, unit);
      case FLOOR -> Math.floorDiv(value, unit);
      case UP, HALF_DOWN, HALF_EVEN, UNNECESSARY -> throw SqlError.internal("rounding %s", mode);
    };
  }
}
