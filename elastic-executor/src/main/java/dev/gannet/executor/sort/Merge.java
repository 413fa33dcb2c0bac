package dev.gannet.executor.sort;

import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Source;
import dev.gannet.executor.rows.Batches;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Merges sorted sources into one. Of rows that tie, an earlier source's come first. */
public final class Merge implements Source {
  private final RowOrder order;
  private final int batchRows;
  private final List<Input> inputs = new ArrayList<>();
  private final PriorityQueue<Input> ready;
  private final Deque<Input> hungry = new ArrayDeque<>();
  private final BatchBuilder taken;
  private long wanted;
  private @Nullable CompletableFuture<?> more;

  private Merge(List<Source> sources, RowOrder order, long limit, int batchRows) {
    this.order = order;
    this.batchRows = batchRows;
    wanted = limit;
    sources.forEach(source -> inputs.add(new Input(source, inputs.size())));
    hungry.addAll(inputs);
    ready = new PriorityQueue<>(this::compare);
    taken = new BatchBuilder(order.types());
  }

  /** Gives at least the first {@code limit} rows. */
  public static Source of(List<Source> sources, RowOrder order, long limit, int batchRows) {
    return sources.size() == 1 ? sources.getFirst() : new Merge(sources, order, limit, batchRows);
  }

  @Override
  public @Nullable Batch next(Scratch scratch) {
    more = null;
    if (wanted == 0 || !refill() || ready.isEmpty()) {
      return null;
    }
    int[] sourceOfRow = scratch.ints(batchRows);
    int count = 0;
    // An input whose batch is used up may have the next row, so the output ends there.
    while (count < Math.min(batchRows, wanted) && hungry.isEmpty()) {
      Input first = ready.remove();
      Input second = ready.peek();
      do {
        sourceOfRow[count++] = first.index;
        first.row++;
      } while (count < Math.min(batchRows, wanted)
          && first.row < first.batch.size()
          && (second == null || compare(first, second) < 0));
      (first.row < first.batch.size() ? ready : hungry).add(first);
    }
    wanted -= count;
    return assemble(sourceOfRow, count, scratch);
  }

  @Override
  public @Nullable CompletableFuture<?> more() {
    return more;
  }

  /** Whether every input that has not ended now has a batch. */
  private boolean refill() {
    while (!hungry.isEmpty()) {
      Input input = hungry.getFirst();
      Batch batch = input.source.next(Scratch.OWNED);
      if (batch == null) {
        more = input.source.more();
        if (more != null) {
          return false;
        }
        hungry.removeFirst();
      } else if (batch.size() > 0) {
        input.batch = batch;
        input.keys = order.keysOf(batch, Scratch.OWNED);
        input.row = 0;
        input.given = 0;
        ready.add(hungry.removeFirst());
      }
    }
    return true;
  }

  /** Copies each input's share, and then interleaves the shares. */
  private Batch assemble(int[] sourceOfRow, int count, Scratch scratch) {
    int[] cursors = scratch.ints(inputs.size());
    taken.clear();
    for (Input input : inputs) {
      cursors[input.index] = taken.size();
      if (input.row > input.given) {
        taken.add(input.batch.slice(input.given, input.row - input.given, scratch), scratch);
        input.given = input.row;
      }
    }
    int[] rows = scratch.ints(count);
    for (int i = 0; i < count; i++) {
      rows[i] = cursors[sourceOfRow[i]]++;
    }
    return taken.build().take(rows, count, scratch);
  }

  private int compare(Input left, Input right) {
    int byKeys = order.compare(left.keys, left.row, right.keys, right.row);
    return byKeys != 0 ? byKeys : Integer.compare(left.index, right.index);
  }

  private static final class Input {
    final Source source;
    final int index;
    Batch batch = Batches.EMPTY;
    FlatVector[] keys = {};
    int row;
    int given;

    Input(Source source, int index) {
      this.source = source;
      this.index = index;
    }
  }
}
