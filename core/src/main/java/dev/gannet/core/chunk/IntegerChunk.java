package dev.gannet.core.chunk;

import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Integers, or the unscaled values of decimals, in the narrowest width, with bounds per block. */
public final class IntegerChunk implements Chunk {
  /** The scale of a chunk that holds no decimals. */
  public static final int NOT_DECIMAL = -1;

  private final NarrowArray values;
  private final boolean @Nullable [] nulls;
  private final int scale;
  private final long[] blockMin;
  private final long[] blockMax;

  IntegerChunk(LongVector vector, int scale) {
    int size = vector.size();
    long[] wide = vector.values();
    boolean[] flags = vector.nulls();
    this.scale = scale;
    blockMin = new long[Math.ceilDiv(size, BLOCK_ROWS)];
    blockMax = new long[blockMin.length];
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int block = 0; block < blockMin.length; block++) {
      measure(block, wide, flags, Math.min(size, (block + 1) * BLOCK_ROWS));
      min = Math.min(min, blockMin[block]);
      max = Math.max(max, blockMax[block]);
    }
    nulls = flags == null ? null : Arrays.copyOf(flags, size);
    values = min > max ? NarrowArray.of(wide, size, 0, 0) : NarrowArray.of(wide, size, min, max);
  }

  private void measure(int block, long[] wide, boolean @Nullable [] flags, int end) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = block * BLOCK_ROWS; i < end; i++) {
      if (flags == null || !flags[i]) {
        min = Math.min(min, wide[i]);
        max = Math.max(max, wide[i]);
      }
    }
    blockMin[block] = min;
    blockMax[block] = max;
  }

  public NarrowArray values() {
    return values;
  }

  public boolean @Nullable [] nulls() {
    return nulls;
  }

  public int scale() {
    return scale;
  }

  /** The least value in the block that holds this row; above the greatest if all are NULL. */
  public long blockMin(int row) {
    return blockMin[row / BLOCK_ROWS];
  }

  public long blockMax(int row) {
    return blockMax[row / BLOCK_ROWS];
  }

  @Override
  public int size() {
    return values.size();
  }

  @Override
  public long retainedBytes() {
    return values.retainedBytes() + (nulls == null ? 0 : nulls.length) + 16L * blockMin.length;
  }

  @Override
  public Vector read(int from, int count, Scratch scratch) {
    long[] wide = scratch.longs(count);
    values.read(from, count, wide);
    boolean[] flags =
        nulls == null ? null : Gather.nulls(nulls, scratch.sequence(from, count), count, scratch);
    return vector(wide, flags, count, from);
  }

  @Override
  public Vector take(int[] rows, int count, Scratch scratch) {
    long[] wide = scratch.longs(count);
    values.take(rows, count, wide);
    return vector(wide, Gather.nulls(nulls, rows, count, scratch), count, rows[0]);
  }

  private Vector vector(long[] wide, boolean @Nullable [] flags, int count, int anyRow) {
    long min = blockMin(anyRow);
    long max = blockMax(anyRow);
    LongVector longs =
        min > max
            ? new LongVector(wide, flags, count, 0, 0)
            : new LongVector(wide, flags, count, min, max);
    return scale == NOT_DECIMAL ? longs : new Decimal64Vector(longs, scale);
  }
}
