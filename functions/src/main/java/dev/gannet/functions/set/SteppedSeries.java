package dev.gannet.functions.set;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.Values;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.datetime.Instants;
import dev.gannet.functions.datetime.Zone;
import org.jspecify.annotations.Nullable;

/**
 * {@code generate_series} of numerics, and of timestamps in a time zone, which may be a fourth
 * argument.
 */
final class SteppedSeries implements SetKernel {
  private static final Interval NO_TIME = new Interval(0, 0, 0);
  private static final Numeric ONE = Numeric.of(1, 0);

  private Zone zone = Zone.UTC;
  private Object next = ONE;
  private Object stop = ONE;
  private Object step = ONE;
  private int direction;

  @Override
  public void open(Vector[] arguments, int row) {
    next = finite(arguments[0].get(row), "start value");
    stop = finite(arguments[1].get(row), "stop value");
    step = arguments.length > 2 ? finite(arguments[2].get(row), "step size") : ONE;
    zone = arguments.length > 3 ? Zone.written(String.valueOf(arguments[3].get(row))) : Zone.UTC;
    direction =
        step instanceof Interval interval
            ? Integer.signum(interval.compareTo(NO_TIME))
            : ((Numeric) step).decimal().signum();
    if (direction == 0) {
      throw SetFunctions.zeroStep();
    }
  }

  @Override
  public int emit(VectorBuilder[] columns, int limit) {
    int count = 0;
    for (; count < limit && Integer.signum(Values.compare(next, stop)) != direction; count++) {
      columns[0].addValue(next);
      next =
          step instanceof Interval span
              ? Instants.plus((Long) next, span, zone)
              : Numeric.of(((Numeric) next).decimal().add(((Numeric) step).decimal()));
    }
    return count;
  }

  private static Object finite(@Nullable Object value, String what) {
    if (value instanceof Numeric numeric && !numeric.isFinite()) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "%s cannot be %s",
          what,
          numeric.equals(Numeric.NAN) ? "NaN" : "infinity");
    } else if (Interval.INFINITY.equals(value) || Interval.MINUS_INFINITY.equals(value)) {
      throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "%s cannot be infinite", what);
    }
    return requireNonNull(value);
  }
}
