package dev.gannet.coordinator.dispatch;

import dev.gannet.core.control.Checkpoints;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.error.SqlError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a COPY's input to executors. A client cannot send it twice, so it is cut into segments,
 * each an attempt of its own, and spooled until its segment's files are durable. After a loss only
 * that segment is sent again, in halves.
 */
final class CopyRun implements AutoCloseable {
  private static final long SEGMENT_BYTES_PER_EXECUTOR = 256 << 20;
  private static final long MAX_SEGMENT_BYTES = 2L << 30;
  private static final long MIN_SEGMENT_BYTES = 4 << 20;

  private final Attempts attempts;
  private final List<TaskReport> reports = new ArrayList<>();
  private final long fullSegmentBytes;
  private @Nullable StreamedAttempt attempt;
  private @Nullable Spool spool;
  private long segmentBytes;

  /** The positions in the spool of the first frame that is not sealed, and that is not sent. */
  private long sealed;

  private long sent;

  /** Without a spool, a loss fails the COPY. */
  CopyRun(Attempts attempts, boolean spooled) {
    this.attempts = attempts;
    int executors = Math.max(1, attempts.placed().grant().executors().size());
    fullSegmentBytes = Math.min(MAX_SEGMENT_BYTES, executors * SEGMENT_BYTES_PER_EXECUTOR);
    segmentBytes = fullSegmentBytes;
    attempt = attempts.stream(Checkpoints.NONE);
    try {
      spool = spooled ? new Spool() : null;
    } catch (IOException _) {
      // A load that cannot survive a loss is better than none.
    }
  }

  private StreamedAttempt attempt() {
    if (attempt == null) {
      attempt = attempts.stream(Checkpoints.NONE);
    }
    return attempt;
  }

  /** Blocks while no executor has room. */
  void send(byte[] frame) {
    try {
      if (spool != null) {
        spool.add(frame);
      }
    } catch (IOException _) {
      close();
    }
    try {
      feed(frame);
    } catch (SqlError e) {
      resend(e);
    }
  }

  private void feed(byte[] frame) {
    attempt().send(frame);
    sent += Spool.size(frame);
    if (spool != null && sent - sealed >= segmentBytes) {
      seal();
    }
  }

  private void seal() {
    StreamedAttempt segment = attempt();
    segment.endInput();
    reports.addAll(segment.tasks().reports());
    attempts.close(segment.tasks());
    attempts.progressed();
    segmentBytes = Math.min(fullSegmentBytes, 2 * segmentBytes);
    attempt = null;
    if (spool != null && sent == spool.end()) {
      spool.clear();
      sent = 0;
    }
    sealed = sent;
  }

  /** Sends all that is not sealed to other tasks, until that succeeds. */
  private void resend(SqlError firstLoss) {
    for (SqlError loss = firstLoss; ; ) {
      attempts.throwIfFailed();
      Spool kept = spool;
      if (kept == null) {
        throw Attempts.isLoss(loss) ? attempts.giveUp(loss, "Its input was not kept.") : loss;
      } else if (attempt != null) {
        attempt.tasks().fail(loss);
        attempts.close(attempt.tasks());
        attempt = null;
      }
      attempts.recoverFrom(loss);
      attempts.redistribute(false);
      segmentBytes = Math.max(MIN_SEGMENT_BYTES, Math.min(segmentBytes, sent - sealed) / 2);
      try {
        for (sent = sealed; sent < kept.end(); ) {
          feed(kept.frameAt(sent));
        }
        return;
      } catch (SqlError e) {
        loss = e;
      } catch (IOException e) {
        throw attempts.giveUp(loss, "Its input could not be read back: " + e.getMessage() + ".");
      }
    }
  }

  /** Ends the input, and blocks until all of it is in durable files. */
  List<TaskReport> finish() {
    while (attempt != null) {
      try {
        seal();
      } catch (SqlError e) {
        resend(e);
      }
    }
    return reports;
  }

  boolean isOver() {
    return attempt == null;
  }

  @Override
  public void close() {
    if (spool != null) {
      spool.close();
      spool = null;
    }
  }
}
