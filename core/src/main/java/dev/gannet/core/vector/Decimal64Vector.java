package dev.gannet.core.vector;

import dev.gannet.core.type.Numeric;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Finite numerics as {@code unscaled / 10^scale}.
 *
 * @param scale from 0 to {@code Decimals.MAX_SCALE}
 * @param displayScales each row's digits after the point, at most {@code scale}, beyond which its
 *     digits are zeros; {@code null} when every row shows {@code scale} digits
 */
public record Decimal64Vector(LongVector unscaled, int scale, byte @Nullable [] displayScales)
    implements FlatVector {
  public Decimal64Vector(LongVector unscaled, int scale) {
    this(unscaled, scale, null);
  }

  public int displayScale(int row) {
    return displayScales == null ? scale : displayScales[row];
  }

  @Override
  public int size() {
    return unscaled.size();
  }

  @Override
  public boolean @Nullable [] nulls() {
    return unscaled.nulls();
  }

  @Override
  public @Nullable Numeric get(int row) {
    if (isNull(row)) {
      return null;
    }
    return Numeric.of(
        BigDecimal.valueOf(unscaled.values()[row], scale)
            .setScale(displayScale(row), RoundingMode.UNNECESSARY));
  }

  @Override
  public Decimal64Vector withNulls(boolean[] nulls) {
    return new Decimal64Vector(unscaled.withNulls(nulls), scale, displayScales);
  }

  @Override
  public Decimal64Vector take(int[] rows, int count, Scratch scratch) {
    return new Decimal64Vector(
        unscaled.take(rows, count, scratch),
        scale,
        Gather.bytes(displayScales, rows, count, scratch));
  }
}
