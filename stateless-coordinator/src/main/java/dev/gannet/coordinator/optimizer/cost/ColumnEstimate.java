package dev.gannet.coordinator.optimizer.cost;

import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.Representation;
import dev.gannet.core.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * What is expected of one column's values.
 *
 * @param distinct the different values in the rows at hand
 * @param domain the different values that it could hold, had no other column been filtered. Joins
 *     divide by this, which makes their estimate independent of their order
 * @param min as a number; NaN if unknown
 * @param source the table that it comes from, or null
 */
public record ColumnEstimate(
    double distinct,
    double domain,
    double nullFraction,
    double min,
    double max,
    double width,
    @Nullable Source source) {
  /** The distinct values assumed of a computed or unknown column. */
  static final double DEFAULT_DISTINCT = 200;

  private static final double DEFAULT_TEXT_WIDTH = 24;

  /** One scan, before any filter. */
  public record Source(int id, double rows) {}

  static ColumnEstimate unknown(SqlType type, double distinct) {
    return new ColumnEstimate(distinct, distinct, 0, Double.NaN, Double.NaN, width(type), null);
  }

  static double width(SqlType type) {
    return type.representation() == Representation.BYTES ? DEFAULT_TEXT_WIDTH : Long.BYTES;
  }

  /** A value's place on the number line, or NaN if it has none. */
  static double position(@Nullable Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    return value instanceof Numeric number && number.isFinite()
        ? number.decimal().doubleValue()
        : Double.NaN;
  }

  boolean hasRange() {
    return Double.isFinite(max - min);
  }

  /** After a condition on this column that leaves a fraction of its values, and no NULL. */
  ColumnEstimate restricted(double fraction) {
    return new ColumnEstimate(
        Math.max(1, distinct * fraction),
        Math.max(1, domain * fraction),
        0,
        min,
        max,
        width,
        source);
  }

  ColumnEstimate withRange(double low, double high) {
    return new ColumnEstimate(distinct, domain, nullFraction, low, high, width, source);
  }

  ColumnEstimate withValues(double newDistinct, double newDomain) {
    return new ColumnEstimate(newDistinct, newDomain, nullFraction, min, max, width, source);
  }

  /** After a fraction of some rows was picked without regard to this column. */
  ColumnEstimate sampled(double rows, double fraction) {
    if (fraction >= 1) {
      return this;
    }
    double survives = 1 - Math.pow(1 - fraction, Math.max(1, rows / distinct));
    return withValues(Math.max(1, distinct * survives), domain);
  }
}
