package dev.gannet.core.chunk;

import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;

/**
 * One column of one row group, decoded. Its rows fall into blocks, the unit of the finest pruning.
 */
public sealed interface Chunk
    permits IntegerChunk, DictionaryChunk, PlainChunk, ConstantChunk, SequenceChunk {
  int BLOCK_ROWS = Batch.DEFAULT_ROWS;

  int size();

  long retainedBytes();

  /** Widens consecutive rows of one block. */
  Vector read(int from, int count, Scratch scratch);

  /** Widens the selected rows, of which there is at least one. All are of one block. */
  Vector take(int[] rows, int count, Scratch scratch);

  /**
   * The best chunk for these values. Integers and 64-bit decimals of one display scale are copied,
   * narrowed; any other vector is kept, so the caller must not reuse its arrays.
   */
  static Chunk of(FlatVector values) {
    return switch (values) {
      case LongVector longs -> new IntegerChunk(longs, IntegerChunk.NOT_DECIMAL);
      case Decimal64Vector decimals when decimals.displayScales() == null ->
          new IntegerChunk(decimals.unscaled(), decimals.scale());
      default -> new PlainChunk(values);
    };
  }
}
