package dev.gannet.executor.task;

import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.aggregate.SeenRows;
import dev.gannet.executor.memory.Reservation;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.pipeline.Source;
import dev.gannet.executor.pipeline.TaskContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One recursion. It keeps the rows that the last round added, gives them, and only then runs the
 * next round on them, so that a LIMIT above can stop a recursion without end.
 */
final class RecursiveUnion implements Sink.Factory<Sink>, Source.Factory {
  /** How many batches a step that feeds itself makes before they are given. */
  private static final int MAX_UNSENT_BATCHES = 256;

  private final List<SqlType> types;
  private final int batchRows;
  private final boolean feedsItself;
  private final Function<RecursiveUnion, CompletableFuture<?>> rounds;
  private final @Nullable SeenRows seen;
  private final Reservation reservation;
  private final Deque<Batch> unsent = new ArrayDeque<>();
  private List<Batch> workTable = List.of();
  private List<Batch> added = new ArrayList<>();
  private BatchBuilder open;
  private long workBytes;
  private long addedBytes;
  private volatile CompletableFuture<?> round = Sink.READY;

  /**
   * Makes it with no rows.
   *
   * @param feedsItself whether the step treats each row of the work table on its own, in one
   *     pipeline, so that one run of it can do many rounds
   * @param rounds runs the step into this object's sinks
   */
  RecursiveUnion(
      PlanNode.Recursion node,
      boolean feedsItself,
      Function<RecursiveUnion, CompletableFuture<?>> rounds,
      TaskContext context) {
    this.feedsItself = feedsItself;
    this.rounds = rounds;
    types = node.types();
    batchRows = context.batchRows();
    seen = node.all() ? null : new SeenRows(types, context.memory());
    reservation = context.memory().reservation();
    open = new BatchBuilder(types);
  }

  @Override
  public Sink createSink() {
    return (batch, scratch) -> {
      add(batch, scratch);
      return Sink.READY;
    };
  }

  private synchronized void add(Batch batch, Scratch scratch) {
    Batch fresh = seen == null ? batch : seen.add(batch, scratch);
    if (open.size() + fresh.size() > batchRows) {
      seal();
    }
    if (fresh.size() > 0) {
      open.add(fresh, scratch);
    }
  }

  @Override
  public synchronized void complete(List<Sink> sinks, Scratch scratch) {
    seal();
  }

  private void seal() {
    if (open.size() > 0) {
      added.add(open.build());
      unsent.add(added.getLast());
      addedBytes += open.retainedBytes();
      reservation.set(workBytes + addedBytes);
      open = new BatchBuilder(types);
    }
  }

  /** Makes the rows that were added the work table, and tells whether there are any. */
  private synchronized boolean advance() {
    seal();
    workTable = added;
    workBytes = addedBytes;
    added = new ArrayList<>();
    addedBytes = 0;
    return !workTable.isEmpty();
  }

  /** One reading of the work table, within a round. */
  Source readWorkTable() {
    return new Source() {
      private Iterator<Batch> batches = workTable.iterator();

      @Override
      public @Nullable Batch next(Scratch scratch) {
        if (!batches.hasNext() && feedsItself && unsent.size() < MAX_UNSENT_BATCHES && advance()) {
          batches = workTable.iterator();
        }
        return batches.hasNext() ? batches.next() : null;
      }
    };
  }

  @Override
  public Source createSource() {
    return new Source() {
      @Override
      public @Nullable Batch next(Scratch scratch) {
        return unsent.poll();
      }

      @Override
      public @Nullable CompletableFuture<?> more() {
        if (!advance()) {
          return null;
        }
        round = rounds.apply(RecursiveUnion.this);
        return round;
      }
    };
  }

  /** Frees the rows, once the source has stopped and the last round has too. */
  CompletableFuture<?> release() {
    return round.whenComplete(
        (_, _) -> {
          reservation.set(0);
          if (seen != null) {
            seen.release();
          }
        });
  }
}
