package dev.gannet.executor.load;

import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.WriteRules;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.key.KeyEncoder;
import dev.gannet.executor.key.KeyIndex;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.rows.Columns;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The keys, in one arbiter, of the rows that an INSERT ... ON CONFLICT has inserted so far. */
final class ProposedKeys {
  private final int coveredColumn;
  private final List<Integer> keyColumns;
  private final KeyEncoder encoder;
  private final KeyIndex index;
  private final BitSet taken = new BitSet();

  /** Of the batch that was last loaded. */
  private long[] covered = {};

  private int[] ids = {};

  ProposedKeys(PlanNode.Write node, int arbiter, QueryMemory memory) {
    WriteRules rules = node.target().rules();
    coveredColumn = rules.arbiterColumn(arbiter);
    keyColumns =
        IntStream.range(coveredColumn + 1, rules.arbiterColumn(arbiter + 1)).boxed().toList();
    encoder = new KeyEncoder(Columns.pick(node.input().types(), keyColumns), memory);
    index = new KeyIndex(encoder.width(), 0, memory);
  }

  /** Prepares for questions about a batch's rows. */
  void load(Batch batch, Scratch scratch) {
    covered = ChangedRows.longs(batch, coveredColumn, scratch);
    ids = scratch.ints(batch.size());
    index.add(
        encoder.encode(batch.select(keyColumns), scratch),
        batch.size(),
        ids,
        scratch.ints(batch.size()),
        scratch);
  }

  boolean isTaken(int row) {
    return covered[row] != 0 && taken.get(ids[row]);
  }

  void take(int row) {
    if (covered[row] != 0) {
      taken.set(ids[row]);
    }
  }
}
