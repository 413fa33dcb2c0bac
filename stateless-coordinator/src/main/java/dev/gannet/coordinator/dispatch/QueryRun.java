package dev.gannet.coordinator.dispatch;

import dev.gannet.core.control.Checkpoints;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.error.SqlError;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes a query through its attempts. Rows that the client has had cannot be taken back, so they
 * are held until the query ends or there are too many. A query with checkpoints then waits for its
 * sealed result; any other streams on, and can no longer be rerun.
 */
final class QueryRun {
  static final int HELD_BYTES = 16 << 20;

  /** A query that has lost so much work is given checkpoints, and not just restarted. */
  private static final Duration LONG_ATTEMPT = Duration.ofSeconds(2);

  private final Attempts attempts;
  private final ArrayDeque<byte[]> held = new ArrayDeque<>();
  private final long started = System.nanoTime();
  private volatile Optional<String> checkpoints;
  private @Nullable StageGraph graph;
  private @Nullable Ledger ledger;
  private StreamedAttempt attempt;
  private boolean returning;

  /** Starts the first attempt, with checkpoints if there is a reason for them. */
  QueryRun(Attempts attempts, Optional<String> checkpoints) {
    this.attempts = attempts;
    this.checkpoints = checkpoints;
    Checkpoints saving = Checkpoints.NONE;
    if (checkpoints.isPresent()) {
      graph = new StageGraph(attempts.placed().plan());
      saving =
          new Checkpoints(
              Checkpoints.Saving.BESIDE_STREAMS,
              attempts.checkpointPrefix(),
              graph.shared(),
              Map.of());
    }
    attempt = attempts.stream(saving);
  }

  Optional<String> checkpoints() {
    return checkpoints;
  }

  /** Blocks for a frame. It gives {@code null} once there are no more and the query succeeded. */
  byte @Nullable [] nextFrame() {
    while (!returning) {
      try {
        hold();
      } catch (SqlError e) {
        recover(e);
      }
    }
    attempts.throwIfFailed();
    try {
      return held.isEmpty() ? attempt.nextFrame() : held.remove();
    } catch (SqlError e) {
      throw Attempts.isLoss(e)
          ? attempts.giveUp(e, "It had returned rows, which needs checkpoints = on to survive.")
          : e;
    }
  }

  /** Runs until the rows are safe to return, or must be. */
  private void hold() {
    long limit = graph != null || attempts.isRemote() ? HELD_BYTES : 0;
    long bytes = 0;
    for (byte[] frame = attempt.nextFrame(); frame != null; frame = attempt.nextFrame()) {
      held.add(frame);
      bytes += frame.length;
      if (bytes > limit && graph == null) {
        break;
      } else if (bytes > limit) {
        held.clear();
      }
    }
    returning = true;
    if (bytes > limit && graph != null) {
      attempts.close(attempt.tasks());
      finishInStages(new Ledger(attempts, graph, Optional.of(attempt.tasks())));
    }
  }

  private void recover(SqlError loss) {
    attempts.throwIfFailed();
    if (returning || !Attempts.isLoss(loss)) {
      throw attempts.fail(loss);
    }
    held.clear();
    if (graph != null) {
      attempts.close(attempt.tasks());
      Ledger kept = new Ledger(attempts, graph, Optional.of(attempt.tasks()));
      kept.countLoss();
      attempts.recoverFrom(loss);
      finishInStages(kept);
      return;
    }
    attempts.close(attempt.tasks());
    attempts.recoverFrom(loss);
    checkpoints = reasonToCheckpoint();
    attempts.redistribute(checkpoints.isPresent());
    if (checkpoints.isPresent()) {
      graph = new StageGraph(attempts.placed().plan());
      finishInStages(new Ledger(attempts, graph, Optional.empty()));
    } else {
      attempt = attempts.stream(Checkpoints.NONE);
    }
  }

  private Optional<String> reasonToCheckpoint() {
    if (attempts.request.checkpoints() == CheckpointMode.OFF
        || attempts.placed().grant().executors().isEmpty()) {
      return Optional.empty();
    } else if (attempts.losses().size() > 1) {
      return Optional.of("restarting did not help");
    }
    return System.nanoTime() - started > LONG_ATTEMPT.toNanos()
        ? Optional.of("it lost a long attempt")
        : Optional.empty();
  }

  private void finishInStages(Ledger tasks) {
    ledger = tasks;
    returning = true;
    StagedRun stages = new StagedRun(attempts, tasks);
    stages.finish();
    attempt = stages.deliver();
  }

  /** Those of the tasks that count, once all frames have been taken. */
  List<TaskReport> reports() {
    return ledger == null ? attempt.tasks().reports() : ledger.reports();
  }

  boolean isOver() {
    return returning && attempt.isOver();
  }
}
