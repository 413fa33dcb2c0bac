package dev.gannet.core.vector;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Numeric;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds numerics in the narrowest form that holds them all: 64 bits, 128 bits, or objects. */
public final class NumericVectorBuilder extends VectorBuilder {
  private static final int NO_SCALE = -1;

  private long[] low = {};
  private long @Nullable [] high;
  private @Nullable Numeric @Nullable [] objects;
  private byte @Nullable [] displayScales;
  private int scale = NO_SCALE;
  private long min;
  private long max;

  /** Adds {@code unscaled / 10^displayScale}, shown with that many digits after the point. */
  public void add(long unscaled, int displayScale) {
    reserve(1);
    set(size, unscaled, displayScale);
    size++;
  }

  /** Adds a 128-bit unscaled value. */
  public void add(long unscaledHigh, long unscaledLow, int displayScale) {
    reserve(1);
    set(size, unscaledHigh, unscaledLow, displayScale);
    size++;
  }

  public void add(Numeric value) {
    reserve(1);
    set(size, value);
    size++;
  }

  @Override
  public FlatVector build() {
    return view(size);
  }

  private FlatVector view(int rows) {
    if (objects != null) {
      return new ObjectVector(objects, nulls(), rows);
    } else if (high != null) {
      return new Decimal128Vector(high, low, scale, displayScales, nulls(), rows);
    }
    return new Decimal64Vector(
        new LongVector(low, nulls(), rows, min, max), Math.max(scale, 0), displayScales);
  }

  private void set(int row, long unscaled, int displayScale) {
    if (objects == null && displayScale <= Decimals.MAX_SCALE) {
      raiseScale(row, displayScale);
    }
    int digits = scale - displayScale;
    if (objects == null && (digits == 0 || (digits > 0 && Decimals.canScaleUp(unscaled, digits)))) {
      long scaled = unscaled * Decimals.powerOfTen(digits);
      store(row, scaled >> 63, scaled, displayScale);
    } else {
      setSlowly(row, Numeric.of(unscaled, displayScale));
    }
  }

  private void set(int row, long unscaledHigh, long unscaledLow, int displayScale) {
    if (unscaledHigh == unscaledLow >> 63) {
      set(row, unscaledLow, displayScale);
    } else if (objects == null && displayScale == scale) {
      store(row, unscaledHigh, unscaledLow, displayScale);
    } else {
      setSlowly(
          row,
          Numeric.of(
              new BigDecimal(Decimals.toBigInteger(unscaledHigh, unscaledLow), displayScale)));
    }
  }

  private void set(int row, Numeric value) {
    BigDecimal decimal = value.decimal();
    if (objects == null && value.isFinite() && decimal.precision() <= Decimals.MAX_LONG_DIGITS) {
      set(row, decimal.unscaledValue().longValue(), decimal.scale());
    } else {
      setSlowly(row, value);
    }
  }

  private void setSlowly(int row, Numeric value) {
    int displayScale = value.decimal().scale();
    if (objects == null && value.isFinite() && displayScale <= Decimals.MAX_SCALE) {
      raiseScale(row, displayScale);
      if (objects == null && storeIfFits(row, value.decimal(), displayScale)) {
        return;
      }
    }
    toObjects(row)[row] = value;
  }

  private boolean storeIfFits(int row, BigDecimal value, int displayScale) {
    BigInteger unscaled = value.setScale(scale, RoundingMode.UNNECESSARY).unscaledValue();
    if (unscaled.bitLength() > 127) {
      return false;
    }
    store(row, unscaled.shiftRight(64).longValue(), unscaled.longValue(), displayScale);
    return true;
  }

  private void store(int row, long unscaledHigh, long unscaledLow, int displayScale) {
    if (high == null && unscaledHigh != unscaledLow >> 63) {
      high = new long[capacity];
      for (int i = 0; i < row; i++) {
        high[i] = low[i] >> 63;
      }
    }
    low[row] = unscaledLow;
    min = Math.min(min, unscaledLow);
    max = Math.max(max, unscaledLow);
    if (high != null) {
      high[row] = unscaledHigh;
    }
    if (displayScales != null || displayScale != scale) {
      displayScalesUpTo(row)[row] = (byte) displayScale;
    }
  }

  private byte[] displayScalesUpTo(int rows) {
    if (displayScales == null) {
      displayScales = new byte[capacity];
      Arrays.fill(displayScales, 0, rows, (byte) scale);
    }
    return displayScales;
  }

  /** Rewrites the first rows at a larger scale, in new arrays: a built vector may share the old. */
  private void raiseScale(int rows, int wanted) {
    if (scale == NO_SCALE) {
      scale = wanted;
    } else if (wanted > scale) {
      FlatVector before = view(rows);
      low = new long[capacity];
      high = null;
      displayScales = null;
      scale = wanted;
      min = 0;
      max = 0;
      copyRows(before, 0);
    }
  }

  private @Nullable Numeric[] toObjects(int rows) {
    if (objects == null) {
      FlatVector before = view(rows);
      @Nullable Numeric[] converted = new Numeric[capacity];
      for (int i = 0; i < rows; i++) {
        converted[i] = (Numeric) before.get(i);
      }
      objects = converted;
    }
    return objects;
  }

  @Override
  void copySlots(FlatVector vector) {
    if (vector instanceof Decimal64Vector(LongVector unscaled, int addedScale, byte[] shown)
        && (scale == NO_SCALE || scale == addedScale)
        && shown == null
        && displayScales == null
        && high == null
        && objects == null
        && !vector.mayHaveNulls()) {
      scale = addedScale;
      System.arraycopy(unscaled.values(), 0, low, size, unscaled.size());
      min = Math.min(min, unscaled.min());
      max = Math.max(max, unscaled.max());
    } else {
      copyRows(vector, size);
    }
  }

  private void copyRows(FlatVector vector, int to) {
    for (int i = 0; i < vector.size(); i++) {
      if (vector.isNull(i)) {
        clearSlot(to + i);
      } else if (vector instanceof Decimal64Vector narrow
          && narrow.scale() - narrow.displayScale(i) <= Decimals.MAX_LONG_DIGITS) {
        int shown = narrow.displayScale(i);
        long value = narrow.unscaled().values()[i];
        set(
            to + i,
            shown == narrow.scale() ? value : value / Decimals.powerOfTen(narrow.scale() - shown),
            shown);
      } else if (vector instanceof Decimal128Vector wide && wide.displayScale(i) == wide.scale()) {
        set(to + i, wide.high()[i], wide.low()[i], wide.scale());
      } else {
        set(to + i, (Numeric) requireNonNull(vector.get(i)));
      }
    }
  }

  @Override
  public void clear() {
    super.clear();
    high = null;
    objects = null;
    displayScales = null;
    scale = NO_SCALE;
    min = 0;
    max = 0;
  }

  @Override
  void resize() {
    low = Arrays.copyOf(low, capacity);
    high = high == null ? null : Arrays.copyOf(high, capacity);
    objects = objects == null ? null : Arrays.copyOf(objects, capacity);
    displayScales = displayScales == null ? null : Arrays.copyOf(displayScales, capacity);
  }

  @Override
  void clearSlot(int row) {
    low[row] = 0;
    if (high != null) {
      high[row] = 0;
    }
  }

  @Override
  void addObject(Object value) {
    add((Numeric) value);
  }

  @Override
  long slotBytes() {
    return capacity
        * (8L
            + (high == null ? 0 : 8)
            + (objects == null ? 0 : Footprint.NUMERIC_OBJECT_BYTES)
            + (displayScales == null ? 0 : 1));
  }
}
