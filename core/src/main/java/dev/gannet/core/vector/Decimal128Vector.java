package dev.gannet.core.vector;

import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Numeric;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Like {@link Decimal64Vector}, with the unscaled values in two's complement over 128 bits. */
public record Decimal128Vector(
    long[] high,
    long[] low,
    int scale,
    byte @Nullable [] displayScales,
    boolean @Nullable [] nulls,
    int size)
    implements FlatVector {
  public int displayScale(int row) {
    return displayScales == null ? scale : displayScales[row];
  }

  @Override
  public @Nullable Numeric get(int row) {
    if (isNull(row)) {
      return null;
    }
    BigDecimal value = new BigDecimal(Decimals.toBigInteger(high[row], low[row]), scale);
    return Numeric.of(value.setScale(displayScale(row), RoundingMode.UNNECESSARY));
  }

  @Override
  public Decimal128Vector withNulls(boolean[] nulls) {
    return new Decimal128Vector(high, low, scale, displayScales, nulls, size);
  }

  @Override
  public Decimal128Vector take(int[] rows, int count, Scratch scratch) {
    return new Decimal128Vector(
        Gather.longs(high, rows, count, scratch),
        Gather.longs(low, rows, count, scratch),
        scale,
        Gather.bytes(displayScales, rows, count, scratch),
        Gather.nulls(nulls, rows, count, scratch),
        count);
  }
}
