package dev.gannet.functions.evaluation;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.type.Values;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Decimal128Vector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.IntervalVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.ObjectVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.arithmetic.LongOperand;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.Nulls;
import java.util.Arrays;

/** Compares vectors. Every representation is brought to 64-bit integers in the same order. */
final class Comparisons {
  private Comparisons() {}

  static Kernel kernel(Comparison comparison) {
    return (arguments, size, scratch) -> {
      int[] rows = scratch.ints(size);
      int count = select(comparison, arguments[0], arguments[1], rows, scratch);
      boolean[] nulls =
          Nulls.union(
              Nulls.of(arguments[0], scratch), Nulls.of(arguments[1], scratch), size, scratch);
      return Booleans.trueAt(rows, count, nulls, size, scratch);
    };
  }

  static Vector notDistinct(Vector[] arguments, int size, Scratch scratch) {
    int[] rows = scratch.ints(size);
    int count = select(Comparison.EQ, arguments[0], arguments[1], rows, scratch);
    LongVector equal = Booleans.trueAt(rows, count, null, size, scratch);
    boolean[] left = Nulls.of(arguments[0], scratch);
    boolean[] right = Nulls.of(arguments[1], scratch);
    if (left != null && right != null) {
      for (int i = 0; i < size; i++) {
        equal.values()[i] |= left[i] && right[i] ? 1 : 0;
      }
    }
    return equal;
  }

  /** Writes the positions where the comparison is true, and counts them. */
  static int select(Comparison comparison, Vector left, Vector right, int[] rows, Scratch scratch) {
    if (left instanceof ConstantVector && !(right instanceof ConstantVector)) {
      return select(comparison.mirrored(), right, left, rows, scratch);
    } else if (right instanceof ConstantVector && right.mayHaveNulls()) {
      return 0;
    }
    FlatVector values = left.flatten(scratch);
    int size = values.size();
    return switch (values) {
      case LongVector integers ->
          Selections.compare(
              comparison, LongOperand.of(integers), LongOperand.of(right, scratch), size, rows);
      case DoubleVector doubles ->
          Selections.compare(comparison, keys(doubles, scratch), keys(right, scratch), size, rows);
      case BytesVector text ->
          byOrder(comparison, orderOfText(comparison, text, right, scratch), size, rows);
      case IntervalVector _ ->
          byOrder(comparison, orderOfObjects(values, right, scratch), size, rows);
      case Decimal64Vector _, Decimal128Vector _, ObjectVector _ ->
          NumericComparisons.select(comparison, values, right, rows, scratch);
    };
  }

  /** Selects by the results of three-way comparisons. */
  static int byOrder(Comparison comparison, LongOperand order, int size, int[] rows) {
    return Selections.compare(comparison, order, LongOperand.constant(0), size, rows);
  }

  static LongOperand orderOfObjects(FlatVector left, Vector right, Scratch scratch) {
    long[] order = scratch.longs(left.size());
    for (int i = 0; i < left.size(); i++) {
      Object a = left.get(i);
      Object b = right.get(i);
      order[i] = a == null || b == null ? 0 : Values.compare(a, b);
    }
    return order(order, left, right, scratch);
  }

  /** The results of three-way comparisons, which are NULL where either side is. */
  static LongOperand order(long[] order, FlatVector left, Vector right, Scratch scratch) {
    boolean[] nulls = Nulls.union(left.nulls(), Nulls.of(right, scratch), left.size(), scratch);
    return LongOperand.of(new LongVector(order, nulls, left.size()));
  }

  private static LongOperand orderOfText(
      Comparison comparison, BytesVector left, Vector right, Scratch scratch) {
    boolean equality = comparison == Comparison.EQ || comparison == Comparison.NE;
    BytesVector other =
        (BytesVector) (right instanceof ConstantVector c ? c.value() : right.flatten(scratch));
    int step = right instanceof ConstantVector ? 0 : 1;
    long[] order = scratch.longs(left.size());
    for (int i = 0; i < left.size(); i++) {
      int start = left.starts()[i];
      int length = left.lengths()[i];
      int otherStart = other.starts()[i * step];
      int otherLength = other.lengths()[i * step];
      order[i] =
          equality && length != otherLength
              ? 1
              : Arrays.compareUnsigned(
                  left.data(),
                  start,
                  start + length,
                  other.data(),
                  otherStart,
                  otherStart + otherLength);
    }
    return order(order, left, right, scratch);
  }

  /** Floats as integers in SQL's order. A constant among them must not be NULL. */
  static LongOperand keys(Vector floats, Scratch scratch) {
    if (floats instanceof ConstantVector(DoubleVector value, int _)) {
      return LongOperand.constant(key(value.values()[0]));
    }
    DoubleVector doubles = (DoubleVector) floats.flatten(scratch);
    long[] keys = scratch.longs(doubles.size());
    for (int i = 0; i < doubles.size(); i++) {
      keys[i] = key(doubles.values()[i]);
    }
    return LongOperand.of(new LongVector(keys, doubles.nulls(), doubles.size()));
  }

  /** Adding zero merges the two zeros, and all NaNs have the same bits here, above infinity's. */
  static long key(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ ((bits >> 63) >>> 1);
  }
}
