package dev.gannet.executor.scan;

import dev.gannet.core.chunk.IntegerChunk;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.key.KeyFilter;
import dev.gannet.executor.rows.Selections;

/** A runtime filter. The join above checks again, so it may be left out. */
record KeyTest(int column, KeyFilter keys) implements RowTest {
  @Override
  public boolean mayPass(BlockRows rows) {
    if (!(rows.chunk(column) instanceof IntegerChunk chunk)) {
      return true;
    }
    long min = chunk.blockMin(rows.from());
    long max = chunk.blockMax(rows.from());
    return min <= max && keys.mayHoldAny(min, max);
  }

  @Override
  public void apply(BlockRows rows, Scratch scratch) {
    LongVector values = (LongVector) rows.widen(column, scratch).flatten(scratch);
    int[] positions = scratch.ints(rows.count());
    rows.keep(
        positions,
        Selections.dropNulls(
            values.nulls(), positions, keys.select(values.values(), rows.count(), positions)));
  }
}
