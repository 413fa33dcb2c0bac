package dev.gannet.functions.evaluation;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Decimal128Vector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.arithmetic.LongOperand;
import dev.gannet.functions.arithmetic.NarrowDecimals;
import dev.gannet.functions.arithmetic.WideDecimals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Compares numerics in the narrowest form that holds both sides at one scale. */
final class NumericComparisons {
  private NumericComparisons() {}

  /** As {@link Comparisons#select}. A constant on the right is not NULL. */
  static int select(
      Comparison comparison, FlatVector left, Vector right, int[] rows, Scratch scratch) {
    int size = left.size();
    if (left instanceof Decimal64Vector narrow && right instanceof ConstantVector) {
      return withConstant(comparison, narrow, (Numeric) requireNonNull(right.get(0)), rows);
    }
    FlatVector other = right.flatten(scratch);
    NarrowDecimals a = NarrowDecimals.of(left, scratch);
    NarrowDecimals b = NarrowDecimals.of(other, scratch);
    if (a != null && b != null) {
      int scale = Math.max(a.scale(), b.scale());
      LongOperand x = a.at(scale, size, scratch);
      LongOperand y = b.at(scale, size, scratch);
      if (x != null && y != null) {
        return Selections.compare(comparison, x, y, size, rows);
      }
    }
    LongOperand order = orderOfWide(left, other, scratch);
    if (order == null) {
      order = Comparisons.orderOfObjects(left, other, scratch);
    }
    return Comparisons.byOrder(comparison, order, size, rows);
  }

  /** Brings the constant to the vector's scale, rather than every row to the constant's. */
  private static int withConstant(
      Comparison comparison, Decimal64Vector left, Numeric constant, int[] rows) {
    LongOperand values = LongOperand.of(left.unscaled());
    BigDecimal scaled = constant.decimal().scaleByPowerOfTen(left.scale());
    BigDecimal floor = scaled.setScale(0, RoundingMode.FLOOR);
    if (!constant.isFinite() || floor.unscaledValue().bitLength() >= Long.SIZE) {
      return allOrNone(comparison.holds(Numeric.of(0, 0).compareTo(constant)), left, rows);
    }
    Comparison test = comparison;
    if (floor.compareTo(scaled) != 0) {
      // The constant lies between two values of this scale, so no row equals it.
      if (comparison.holds(-1) == comparison.holds(1)) {
        return allOrNone(comparison.holds(1), left, rows);
      }
      test = comparison.holds(-1) ? Comparison.LE : Comparison.GT;
    }
    LongOperand limit = LongOperand.constant(floor.longValueExact());
    return Selections.compare(test, values, limit, left.size(), rows);
  }

  private static int allOrNone(boolean all, FlatVector values, int[] rows) {
    return all ? Selections.without(values.nulls(), rows, Selections.all(values.size(), rows)) : 0;
  }

  private static @Nullable LongOperand orderOfWide(
      FlatVector left, FlatVector right, Scratch scratch) {
    Decimal128Vector a = WideDecimals.of(left, scratch);
    Decimal128Vector b = WideDecimals.of(right, scratch);
    if (a == null || b == null) {
      return null;
    }
    int scale = Math.max(a.scale(), b.scale());
    Decimal128Vector x = WideDecimals.at(a, scale, scratch);
    Decimal128Vector y = WideDecimals.at(b, scale, scratch);
    if (x == null || y == null) {
      return null;
    }
    long[] order = scratch.longs(left.size());
    for (int i = 0; i < left.size(); i++) {
      order[i] =
          x.high()[i] != y.high()[i]
              ? Long.compare(x.high()[i], y.high()[i])
              : Long.compareUnsigned(x.low()[i], y.low()[i]);
    }
    return Comparisons.order(order, left, right, scratch);
  }
}
