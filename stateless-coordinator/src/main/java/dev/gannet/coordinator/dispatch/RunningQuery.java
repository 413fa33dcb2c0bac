package dev.gannet.coordinator.dispatch;

import dev.gannet.core.control.CheckpointCalls;
import dev.gannet.core.control.OperatorProfile;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.WriteResult;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.BatchCodec;
import dev.gannet.core.vector.Scratch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A query whose tasks have started. One thread uses it, and may block in it; any thread may {@link
 * #cancel} it. Once it has failed, every blocking call throws the first error. The loss of a node
 * is not a failure while the query can be rerun or resumed.
 */
public final class RunningQuery implements AutoCloseable {
  private static final int CLOSE_WAIT_SECONDS = 10;

  private final Attempts attempts;
  private final @Nullable QueryRun query;
  private final @Nullable CopyRun copy;
  private boolean closed;

  /** Exactly one of the runs is given. */
  RunningQuery(Attempts attempts, @Nullable QueryRun query, @Nullable CopyRun copy) {
    this.attempts = attempts;
    this.query = query;
    this.copy = copy;
  }

  /** Its distributed plan, its grant and the files that were pruned. A loss may change them. */
  public PlacedQuery placed() {
    return attempts.placed();
  }

  /** What it has done about lost nodes so far. Any thread may ask. */
  public Recovery recovery() {
    return new Recovery(query == null ? Optional.empty() : query.checkpoints(), attempts.losses());
  }

  /**
   * Blocks for some more rows, which the caller may keep. It gives {@code null} only when there are
   * no more and every task has succeeded.
   */
  public @Nullable Batch next() {
    while (true) {
      byte[] frame = query == null ? null : failing(query::nextFrame);
      if (frame == null) {
        return null;
      }
      Batch batch = BatchCodec.decode(frame, Scratch.OWNED);
      if (batch.size() > 0) {
        return batch;
      }
    }
  }

  /** Makes any error final, so that a later call cannot take half a recovery for a whole one. */
  private <T extends @Nullable Object> T failing(Supplier<T> step) {
    attempts.throwIfFailed();
    try {
      return step.get();
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      throw attempts.fail(SqlError.from(e));
    }
  }

  /**
   * Sends a piece of a COPY's input to the next executor that has room, and blocks while none has.
   *
   * @param piece whole records; it is copied
   */
  public void send(long firstLine, byte[] piece) {
    CopyRun load = copy;
    if (load == null) {
      throw SqlError.internal("the query takes no input");
    }
    BatchBuilder row = new BatchBuilder(List.of(SqlType.INT8, SqlType.TEXT));
    row.addRow(firstLine, Bytes.wrap(piece));
    byte[] frame = BatchCodec.encode(row.build(), Scratch.OWNED);
    failing(
        () -> {
          load.send(frame);
          return true;
        });
  }

  /** Ends any input, skips any rows that are left, and blocks until every task has succeeded. */
  private List<TaskReport> finish() {
    if (copy != null) {
      return failing(copy::finish);
    }
    QueryRun run = Objects.requireNonNull(query);
    byte[] skipped;
    do {
      skipped = failing(run::nextFrame);
    } while (skipped != null);
    return failing(run::reports);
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
    var _ = attempts.failure().thenAccept(listener);
  }

  /** Makes the query fail with this error, unless it has failed already. It does not block. */
  public void cancel(SqlError reason) {
    var _ = attempts.fail(reason);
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
    if (!(copy != null ? copy.isOver() : Objects.requireNonNull(query).isOver())) {
      cancel(SqlError.of(SqlState.QUERY_CANCELED, "the query was closed before its end"));
    }
    if (copy != null) {
      copy.close();
    }
    attempts
        .close()
        .thenRun(this::discardCheckpoints)
        .copy()
        .completeOnTimeout(null, CLOSE_WAIT_SECONDS, TimeUnit.SECONDS)
        .join();
  }

  private void discardCheckpoints() {
    if (recovery().checkpoints().isPresent()) {
      Launcher launcher = attempts.launcher;
      launcher
          .rpc
          .client(launcher.localExecutor, CheckpointCalls.class)
          .discard(attempts.checkpointPrefix());
    }
  }
}
