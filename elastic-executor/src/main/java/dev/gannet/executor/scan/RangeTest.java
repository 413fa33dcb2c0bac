package dev.gannet.executor.scan;

import dev.gannet.core.chunk.IntegerChunk;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.vector.Scratch;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Comparisons of one column with constants, as one range of the chunk's stored integers. */
final class RangeTest implements RowTest {
  /** One comparison, with the column on the left. */
  record Bound(int column, Comparison comparison, BigDecimal constant, Expr source) {
    /** The bound that a condition is, if it is one. */
    static Optional<Bound> of(Expr condition) {
      if (condition instanceof Expr.Apply(Comparison comparison, List<Expr> sides, _)
          && comparison != Comparison.NE) {
        return of(sides.get(0), comparison, sides.get(1), condition)
            .or(() -> of(sides.get(1), comparison.mirrored(), sides.get(0), condition));
      }
      return Optional.empty();
    }

    private static Optional<Bound> of(Expr left, Comparison comparison, Expr right, Expr source) {
      if (left instanceof Expr.Column column && right instanceof Expr.Literal literal) {
        if (literal.value() instanceof Long value) {
          return Optional.of(
              new Bound(column.index(), comparison, BigDecimal.valueOf(value), source));
        } else if (literal.value() instanceof Numeric value && value.isFinite()) {
          return Optional.of(new Bound(column.index(), comparison, value.decimal(), source));
        }
      }
      return Optional.empty();
    }
  }

  private static final int UNTRANSLATED = -2;

  private final int column;
  private final List<Bound> bounds;
  private @Nullable ExpressionTest onWideValues;
  private int scale = UNTRANSLATED;
  private long low;
  private long high;

  /** The bounds are all of one column. */
  RangeTest(List<Bound> bounds) {
    this.bounds = bounds;
    column = bounds.getFirst().column();
  }

  @Override
  public boolean mayPass(BlockRows rows) {
    if (!(rows.chunk(column) instanceof IntegerChunk chunk)) {
      return true;
    }
    translate(chunk.scale());
    return Math.max(low, chunk.blockMin(rows.from()))
        <= Math.min(high, chunk.blockMax(rows.from()));
  }

  @Override
  public void apply(BlockRows rows, Scratch scratch) {
    if (!(rows.chunk(column) instanceof IntegerChunk chunk)) {
      if (onWideValues == null) {
        onWideValues = new ExpressionTest(Expr.and(bounds.stream().map(Bound::source).toList()));
      }
      onWideValues.apply(rows, scratch);
      return;
    }
    long min = chunk.blockMin(rows.from());
    long max = chunk.blockMax(rows.from());
    if (low > min || high < max) {
      // Within the block's bounds, the range fits the width of the stored offsets.
      long first = Math.max(low, min) - chunk.values().base();
      long last = Math.min(high, max) - chunk.values().base();
      rows.narrowTo(
          rows.isWhole()
              ? RangeSelection.ofSpan(
                  chunk.values(), first, last, rows.from(), rows.count(), rows.selected())
              : RangeSelection.ofRows(chunk.values(), first, last, rows.selected(), rows.count()));
    }
    rows.dropNulls(chunk.nulls());
  }

  private void translate(int chunkScale) {
    if (chunkScale == scale) {
      return;
    }
    BigInteger least = BigInteger.valueOf(Long.MIN_VALUE);
    BigInteger greatest = BigInteger.valueOf(Long.MAX_VALUE);
    for (Bound bound : bounds) {
      BigDecimal stored = bound.constant().scaleByPowerOfTen(Math.max(chunkScale, 0));
      BigInteger floor = stored.setScale(0, RoundingMode.FLOOR).toBigInteger();
      BigInteger ceiling = stored.setScale(0, RoundingMode.CEILING).toBigInteger();
      Comparison comparison = bound.comparison();
      if (!comparison.holds(-1)) {
        least = least.max(comparison.holds(0) ? ceiling : floor.add(BigInteger.ONE));
      }
      if (!comparison.holds(1)) {
        greatest = greatest.min(comparison.holds(0) ? floor : ceiling.subtract(BigInteger.ONE));
      }
    }
    boolean empty = least.compareTo(greatest) > 0;
    low = empty ? 1 : least.longValueExact();
    high = empty ? 0 : greatest.longValueExact();
    scale = chunkScale;
  }
}
