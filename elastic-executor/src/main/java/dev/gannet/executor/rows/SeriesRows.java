package dev.gannet.executor.rows;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.Values;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.executor.pipeline.Transform;
import dev.gannet.functions.evaluation.Projection;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code generate_series}: repeats each input row for each value of its series. */
public final class SeriesRows implements Transform {
  private static final Interval NO_TIME = new Interval(0, 0, 0);

  private final Projection bounds;
  private final SqlType type;
  private final SqlType stepType;
  private final VectorBuilder values;
  private final int batchRows;
  private Batch input = Batches.EMPTY;
  private Batch boundsOfRows = Batches.EMPTY;
  private int row;

  /** The next value for the present row, or null before its series has begun. */
  private @Nullable Object upcoming;

  /** The arguments have their parameters bound. */
  public SeriesRows(Expr start, Expr stop, Expr step, int batchRows) {
    this.batchRows = batchRows;
    bounds = Projection.compile(List.of(start, stop, step));
    type = start.type().withoutModifier();
    stepType = step.type().withoutModifier();
    values = VectorBuilder.of(type);
  }

  @Override
  public void push(Batch batch, Scratch scratch) {
    input = batch;
    boundsOfRows = bounds.apply(batch, scratch);
    row = 0;
  }

  @Override
  public @Nullable Batch next(Scratch scratch) {
    if (row == input.size()) {
      return null;
    }
    int[] sources = scratch.ints(batchRows);
    values.clear();
    while (row < input.size() && values.size() < batchRows) {
      int before = values.size();
      upcoming = extend();
      Arrays.fill(sources, before, values.size(), row);
      row += upcoming == null ? 1 : 0;
    }
    Vector[] columns =
        Arrays.copyOf(
            input.take(sources, values.size(), scratch).columns(), input.columns().length + 1);
    columns[columns.length - 1] = values.build();
    return new Batch(columns, values.size());
  }

  /** Adds what fits of the present row's series, and gives its next value if it has more. */
  private @Nullable Object extend() {
    Object start = upcoming != null ? upcoming : boundsOfRows.column(0).get(row);
    Object stop = boundsOfRows.column(1).get(row);
    Object step = boundsOfRows.column(2).get(row);
    if (start == null || stop == null || step == null) {
      return null;
    }
    checkFinite(start, "start value");
    checkFinite(stop, "stop value");
    checkFinite(step, "step size");
    int direction = direction(step);
    if (direction == 0) {
      throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "step size cannot equal zero");
    }
    return step instanceof Long size
        ? extendIntegers((Long) start, (Long) stop, size)
        : extendByAdding(start, stop, step, direction);
  }

  private @Nullable Long extendIntegers(long start, long stop, long step) {
    LongVectorBuilder integers = (LongVectorBuilder) values;
    for (long value = start; step > 0 ? value <= stop : value >= stop; value += step) {
      if (integers.size() == batchRows) {
        return value;
      }
      integers.add(value);
      if (step > 0 ? value > Long.MAX_VALUE - step : value < Long.MIN_VALUE - step) {
        break;
      }
    }
    return null;
  }

  private @Nullable Object extendByAdding(Object start, Object stop, Object step, int direction) {
    Projection advance =
        Projection.compile(
            List.of(
                new Expr.Apply(
                    Signature.of("+", type.kind(), stepType.kind()),
                    List.of(new Expr.Column(0, type), new Expr.Literal(step, stepType)),
                    type)));
    Object value = start;
    while (Integer.signum(Values.compare(value, stop)) != direction) {
      if (values.size() == batchRows) {
        return value;
      }
      values.addValue(value);
      Batch present = new Batch(new Vector[] {ConstantVector.of(type, value, 1)}, 1);
      value = requireNonNull(advance.apply(present, Scratch.OWNED).column(0).get(0));
    }
    return null;
  }

  private static int direction(Object step) {
    return switch (step) {
      case Numeric numeric -> numeric.decimal().signum();
      case Interval interval -> Integer.signum(interval.compareTo(NO_TIME));
      default -> Long.signum((Long) step);
    };
  }

  private static void checkFinite(Object value, String what) {
    if (value instanceof Numeric numeric && !numeric.isFinite()) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "%s cannot be %s",
          what,
          numeric.equals(Numeric.NAN) ? "NaN" : "infinity");
    } else if (value.equals(Interval.INFINITY) || value.equals(Interval.MINUS_INFINITY)) {
      throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "%s cannot be infinite", what);
    }
  }
}
