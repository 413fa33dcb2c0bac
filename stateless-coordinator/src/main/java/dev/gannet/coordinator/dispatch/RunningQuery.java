package dev.gannet.coordinator.dispatch;

import dev.gannet.bus.ForwardBus;
import dev.gannet.bus.Inbox;
import dev.gannet.bus.Outbox;
import dev.gannet.bus.StreamId;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.OperatorProfile;
import dev.gannet.core.control.Stage;
import dev.gannet.core.control.Task;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.storage.WriteResult;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.BatchCodec;
import dev.gannet.core.vector.Scratch;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A query whose tasks have started. One thread uses it, and may block in it; any thread may {@link
 * #cancel} it. Once it has failed, every blocking call throws the first error.
 */
public final class RunningQuery implements AutoCloseable {
  private static final int CLOSE_WAIT_SECONDS = 10;

  private final PlacedQuery placed;
  private final TaskGroup tasks;
  private final Runnable release;

  /** Each is served from its head, which then goes to its tail. */
  private final ArrayDeque<Inbox> results = new ArrayDeque<>();

  private final ArrayDeque<Outbox> loaders = new ArrayDeque<>();
  private boolean closed;

  RunningQuery(PlacedQuery placed, Task task, ForwardBus bus, TaskGroup tasks, Runnable release) {
    this.placed = placed;
    this.tasks = tasks;
    this.release = release;
    NodeId self = task.coordinator();
    for (Stage stage : task.stages()) {
      int fragment = stage.fragment().id();
      if (stage.senders().contains(self)) {
        for (NodeId receiver : stage.receivers()) {
          loaders.add(bus.outbox(new StreamId(task.attempt(), fragment, self, receiver)));
        }
      } else if (stage.receivers().contains(self)
          && !(stage.fragment().root() instanceof PlanNode.Write)) {
        for (NodeId sender : stage.senders()) {
          results.add(bus.inbox(new StreamId(task.attempt(), fragment, sender, self)));
        }
      }
    }
  }

  /** Its distributed plan, its grant and the files that were pruned. */
  public PlacedQuery placed() {
    return placed;
  }

  /**
   * Blocks for some more rows, which the caller may keep. It gives {@code null} only when there are
   * no more and every task has succeeded.
   */
  public @Nullable Batch next() {
    while (true) {
      tasks.throwIfFailed();
      results.removeIf(Inbox::isDrained);
      if (results.isEmpty()) {
        tasks.reports();
        return null;
      }
      byte[] frame = pollInTurn();
      if (frame == null) {
        tasks.awaitAny(results.stream().map(Inbox::readable));
      } else {
        Batch batch = BatchCodec.decode(frame, Scratch.OWNED);
        if (batch.size() > 0) {
          return batch;
        }
      }
    }
  }

  private byte @Nullable [] pollInTurn() {
    for (int i = 0; i < results.size(); i++) {
      byte[] frame = rotate(results).poll();
      if (frame != null) {
        return frame;
      }
    }
    return null;
  }

  private static <T> T rotate(ArrayDeque<T> queue) {
    queue.addLast(queue.removeFirst());
    return queue.getLast();
  }

  /**
   * Sends a piece of a COPY's input to the next executor that has room, and blocks while none has.
   *
   * @param piece whole records; it is copied
   */
  public void send(long firstLine, byte[] piece) {
    if (loaders.isEmpty()) {
      throw SqlError.internal("the query takes no input");
    }
    BatchBuilder row = new BatchBuilder(List.of(SqlType.INT8, SqlType.TEXT));
    row.addRow(firstLine, Bytes.wrap(piece));
    byte[] frame = BatchCodec.encode(row.build(), Scratch.OWNED);
    while (true) {
      tasks.throwIfFailed();
      for (int i = 0; i < loaders.size(); i++) {
        Outbox loader = rotate(loaders);
        if (loader.writable().isDone()) {
          loader.send(frame);
          return;
        }
      }
      tasks.awaitAny(loaders.stream().map(Outbox::writable));
    }
  }

  /** Says that a COPY has no more pieces. */
  public void endInput() {
    loaders.forEach(Outbox::finish);
    loaders.clear();
  }

  /** Ends any input, skips any rows that are left, and blocks until every task has succeeded. */
  private List<TaskReport> finish() {
    endInput();
    Batch skipped;
    do {
      skipped = next();
    } while (skipped != null);
    return tasks.reports();
  }

  /** Runs the query to its end, and gives what it wrote, to be committed. */
  public WriteResult written() {
    return finish().stream()
        .map(TaskReport::written)
        .reduce(WriteResult.NOTHING, WriteResult::plus);
  }

  /** Runs the query to its end, and gives the work of each plan node on all executors together. */
  public Map<Integer, OperatorProfile> profiles() {
    Map<Integer, OperatorProfile> merged = new HashMap<>();
    for (TaskReport report : finish()) {
      report
          .profiles()
          .forEach((node, profile) -> merged.merge(node, profile, OperatorProfile::plus));
    }
    return merged;
  }

  /** Has a listener told of the first error, on any thread. It must not block. */
  public void onFailure(Consumer<SqlError> listener) {
    tasks.onFailure(listener);
  }

  /** Makes the query fail with this error, unless it has failed already. It does not block. */
  public void cancel(SqlError reason) {
    tasks.fail(reason);
  }

  /**
   * Cancels what still runs, and frees the query's streams. It waits a while for the tasks to stop,
   * so that a rollback finds all their files and the next query finds their memory.
   */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    if (!tasks.ended().isDone() || !results.isEmpty()) {
      cancel(SqlError.of(SqlState.QUERY_CANCELED, "the query was closed before its end"));
    }
    CompletableFuture<Void> released = tasks.ended().thenRun(release);
    released.copy().completeOnTimeout(null, CLOSE_WAIT_SECONDS, TimeUnit.SECONDS).join();
  }
}
