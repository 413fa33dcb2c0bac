package dev.gannet.core.vector;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects copies of values into a flat vector that grows as needed. */
public abstract sealed class VectorBuilder
    permits LongVectorBuilder,
        DoubleVectorBuilder,
        BytesVectorBuilder,
        NumericVectorBuilder,
        IntervalVectorBuilder {
  /** The longest array that every JVM can allocate. */
  static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

  int size;
  int capacity;
  private boolean @Nullable [] nulls;

  public static VectorBuilder of(SqlType type) {
    return switch (type.representation()) {
      case LONG -> new LongVectorBuilder();
      case DOUBLE -> new DoubleVectorBuilder();
      case BYTES -> new BytesVectorBuilder();
      case NUMERIC -> new NumericVectorBuilder();
      case INTERVAL -> new IntervalVectorBuilder();
    };
  }

  public final int size() {
    return size;
  }

  public final void addNull() {
    reserve(1);
    clearSlot(size);
    nullFlags()[size++] = true;
  }

  /** Adds one value of the class that {@code Representation} names, or NULL. */
  public final void addValue(@Nullable Object value) {
    if (value == null) {
      addNull();
    } else {
      addObject(value);
    }
  }

  public final void addAll(Vector vector, Scratch scratch) {
    Scratch.Mark mark = scratch.mark();
    FlatVector flat = vector.flatten(scratch);
    reserve(flat.size());
    copySlots(flat);
    boolean[] addedNulls = flat.nulls();
    if (addedNulls != null) {
      System.arraycopy(addedNulls, 0, nullFlags(), size, flat.size());
    }
    size += flat.size();
    scratch.release(mark);
  }

  /** The rows so far. It shares the builder's arrays, so it lasts until {@link #clear}. */
  public abstract FlatVector build();

  /** Starts again, keeping the arrays. */
  public void clear() {
    size = 0;
    nulls = null;
  }

  /** The bytes of the arrays that the builder holds. */
  public final long retainedBytes() {
    return slotBytes() + (nulls == null ? 0 : nulls.length);
  }

  /** Makes room for this many more rows. */
  public final void reserve(int rows) {
    if (rows > capacity - size) {
      capacity = grownLength(capacity, (long) size + rows);
      resize();
      nulls = nulls == null ? null : Arrays.copyOf(nulls, capacity);
    }
  }

  static int grownLength(int length, long needed) {
    if (needed > MAX_LENGTH) {
      throw SqlError.of(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "a column held in memory exceeds %d rows or bytes",
          MAX_LENGTH);
    }
    return (int) Math.min(MAX_LENGTH, Math.max(needed, length * 2L));
  }

  final boolean @Nullable [] nulls() {
    return nulls;
  }

  private boolean[] nullFlags() {
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    return nulls;
  }

  /** Brings the arrays to {@code capacity}. */
  abstract void resize();

  abstract void clearSlot(int row);

  abstract void addObject(Object value);

  /** Writes the vector's slots from {@code size} on, where there is room. */
  abstract void copySlots(FlatVector vector);

  abstract long slotBytes();
}
