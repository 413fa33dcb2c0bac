package dev.gannet.executor.load;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.WriteRules;
import dev.gannet.core.storage.Positions;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.memory.Reservation;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Decides which input rows of one write node take effect on this executor, and remembers the old
 * rows that they change. The node's drivers share it.
 */
final class ChangedRows {
  private static final int BYTES_PER_ROW = 2;

  private final WriteRules.Addressing addressing;
  private final WriteRules rules;
  private final Reservation reservation;
  private final Map<Long, Positions> changedBefore;
  private final ProposedKeys[] arbiters;

  /** By file id, beginning with the rows that were changed before. */
  private final Map<Long, RoaringBitmap> changed = new HashMap<>();

  private long lastFile;
  private @Nullable RoaringBitmap lastBitmap;
  private long rows;

  ChangedRows(PlanNode.Write node, QueryMemory memory) {
    reservation = memory.reservation();
    rules = node.target().rules();
    addressing = rules.addressing();
    changedBefore = node.target().changedBefore();
    arbiters =
        IntStream.range(0, rules.arbiters().size())
            .mapToObj(i -> new ProposedKeys(node, i, memory))
            .toArray(ProposedKeys[]::new);
  }

  /** The rows of a batch that take effect. */
  synchronized Batch claim(Batch batch, Scratch scratch) {
    long[] actions = longs(batch, rules.actionColumn(), scratch);
    long[] files = longs(batch, rules.fileColumn(), scratch);
    long[] positions = longs(batch, rules.positionColumn(), scratch);
    for (ProposedKeys keys : arbiters) {
      keys.load(batch, scratch);
    }
    int[] kept = scratch.ints(batch.size());
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      boolean isFirst;
      boolean skips = actions[row] == WriteRules.Action.SKIP.ordinal();
      if (actions[row] == WriteRules.Action.INSERT.ordinal()) {
        isFirst = takeKeys(row);
      } else if (skips) {
        isFirst =
            addressing != WriteRules.Addressing.UPSERT
                || !bitmap(files[row]).contains((int) positions[row]);
      } else {
        isFirst = bitmap(files[row]).checkedAdd(Math.toIntExact(positions[row]));
      }
      if (!isFirst) {
        refuseSecond();
      } else if (!skips) {
        kept[count++] = row;
      }
    }
    rows += count;
    reservation.coverGrowth(rows * BYTES_PER_ROW);
    return count == batch.size() ? batch : batch.take(kept, count, scratch);
  }

  static long[] longs(Batch batch, int column, Scratch scratch) {
    return ((LongVector) batch.column(column).flatten(scratch)).values();
  }

  /** A row that one arbiter refuses takes no key in the others. */
  private boolean takeKeys(int row) {
    for (ProposedKeys keys : arbiters) {
      if (keys.isTaken(row)) {
        return false;
      }
    }
    for (ProposedKeys keys : arbiters) {
      keys.take(row);
    }
    return true;
  }

  private RoaringBitmap bitmap(long file) {
    if (lastBitmap == null || file != lastFile) {
      lastFile = file;
      lastBitmap = changed.computeIfAbsent(file, this::before);
    }
    return lastBitmap;
  }

  private RoaringBitmap before(long file) {
    return changedBefore.getOrDefault(file, Positions.NONE).toBitmap();
  }

  private void refuseSecond() {
    if (addressing == WriteRules.Addressing.MERGE) {
      throw SqlError.of(
              SqlState.CARDINALITY_VIOLATION, "MERGE command cannot affect row a second time")
          .hint("Ensure that not more than one source row matches any one target row.");
    } else if (addressing == WriteRules.Addressing.UPSERT) {
      throw SqlError.of(
              SqlState.CARDINALITY_VIOLATION,
              "ON CONFLICT DO UPDATE command cannot affect row a second time")
          .hint(
              "Ensure that no rows proposed for insertion within the same command have duplicate"
                  + " constrained values.");
    }
  }

  /** The rows that this node itself has changed, by file id. */
  synchronized Map<Long, Positions> deletes() {
    Map<Long, Positions> deletes = new HashMap<>();
    changed.forEach(
        (file, bitmap) -> {
          bitmap.andNot(before(file));
          bitmap.runOptimize();
          if (!bitmap.isEmpty()) {
            deletes.put(file, Positions.of(bitmap));
          }
        });
    return deletes;
  }
}
