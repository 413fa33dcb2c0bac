package dev.gannet.functions.aggregate;

import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;

/**
 * The least or greatest numeric. It compares unscaled integers while all values are 64-bit decimals
 * of one scale, as those of a column with a declared scale are, and objects from then on.
 */
final class NumericExtreme extends Reduction {
  private static final int NO_SCALE = -1;

  private final Extreme extreme;
  private Reduction best;
  private int scale = NO_SCALE;

  NumericExtreme(Extreme extreme) {
    this.extreme = extreme;
    this.best = new LongExtreme(extreme);
  }

  @Override
  void grow(int from, int to) {
    best.ensureGroups(to);
  }

  @Override
  void reduce(int[] groups, FlatVector values, Scratch scratch) {
    FlatVector admitted = admit(values);
    best.reduce(groups, admitted, scratch);
  }

  @Override
  void reduceToOne(FlatVector values, Scratch scratch) {
    FlatVector admitted = admit(values);
    best.reduceToOne(admitted, scratch);
  }

  /** The values as the state takes them, after changing its form if need be. */
  private FlatVector admit(FlatVector values) {
    if (best instanceof LongExtreme) {
      if (values instanceof Decimal64Vector narrow
          && narrow.displayScales() == null
          && (scale == NO_SCALE || scale == narrow.scale())) {
        scale = narrow.scale();
        return narrow.unscaled();
      }
      Reduction objects = ObjectReduction.extreme(SqlType.NUMERIC, Numeric.class, extreme);
      objects.ensureGroups(capacity());
      int[] all = Scratch.OWNED.sequence(0, capacity());
      objects.merge(all, state(all, capacity(), Scratch.OWNED), capacity(), Scratch.OWNED);
      best = objects;
    }
    return values;
  }

  @Override
  public Vector result(int[] groups, int count, Scratch scratch) {
    Vector values = best.result(groups, count, scratch);
    return values instanceof LongVector unscaled
        ? new Decimal64Vector(unscaled, Math.max(scale, 0))
        : values;
  }

  @Override
  public long retainedBytes() {
    return best.retainedBytes();
  }
}
