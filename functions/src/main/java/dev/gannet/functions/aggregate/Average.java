package dev.gannet.functions.aggregate;

import dev.gannet.core.type.Interval;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.arithmetic.NumericArithmetic;
import dev.gannet.functions.datetime.Intervals;
import dev.gannet.functions.kernel.MethodKernel;

/** A sum and a count, which are its two state columns, and a way to divide them. */
final class Average implements Accumulator {
  /** Gives NULL where the sum is NULL, which is where the count is zero. */
  @FunctionalInterface
  interface Division {
    Vector divide(Vector sums, LongVector counts, Scratch scratch);
  }

  private final Reduction sum;
  private final Count count = new Count();
  private final Division division;

  private Average(Reduction sum, Division division) {
    this.sum = sum;
    this.division = division;
  }

  static Average ofExactNumbers() {
    return new Average(
        new ExactSum(TypeKind.NUMERIC),
        (sums, counts, scratch) ->
            NumericArithmetic.divide(sums, new Decimal64Vector(counts, 0), sums.size(), scratch));
  }

  static Average ofFloats() {
    return new Average(new FloatReduction(FloatReduction.Step.SUM8), byMethod("floatMean"));
  }

  static Average ofIntervals(Reduction sum) {
    return new Average(sum, byMethod("intervalMean"));
  }

  private static Division byMethod(String name) {
    return (sums, counts, scratch) ->
        MethodKernel.of(Average.class, name)
            .apply(new Vector[] {sums, counts}, sums.size(), scratch);
  }

  /** PostgreSQL starts this sum at plus zero, unlike that of {@code sum}. */
  static double floatMean(double sum, long count) {
    return (sum + 0.0) / count;
  }

  static Interval intervalMean(Interval sum, long count) {
    return Intervals.divide(sum, (double) count);
  }

  @Override
  public void ensureGroups(int groups) {
    sum.ensureGroups(groups);
    count.ensureGroups(groups);
  }

  @Override
  public void add(int[] groups, Vector[] arguments, int rows, Scratch scratch) {
    sum.add(groups, arguments, rows, scratch);
    count.add(groups, arguments, rows, scratch);
  }

  @Override
  public void addToOne(Vector[] arguments, int rows, Scratch scratch) {
    sum.addToOne(arguments, rows, scratch);
    count.addToOne(arguments, rows, scratch);
  }

  @Override
  public void merge(int[] groups, Vector[] state, int rows, Scratch scratch) {
    sum.merge(groups, new Vector[] {state[0]}, rows, scratch);
    count.merge(groups, new Vector[] {state[1]}, rows, scratch);
  }

  @Override
  public Vector[] state(int[] groups, int size, Scratch scratch) {
    return new Vector[] {sum.result(groups, size, scratch), count.result(groups, size, scratch)};
  }

  @Override
  public Vector result(int[] groups, int size, Scratch scratch) {
    return division.divide(
        sum.result(groups, size, scratch), count.result(groups, size, scratch), scratch);
  }

  @Override
  public long retainedBytes() {
    return sum.retainedBytes() + count.retainedBytes();
  }
}
