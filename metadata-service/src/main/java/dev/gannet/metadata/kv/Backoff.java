package dev.gannet.metadata.kv;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** Spaces out the retries of one operation, and ends them. */
public final class Backoff {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final long LONGEST_PAUSE_NANOS = Duration.ofMillis(200).toNanos();

  private final long startNanos = System.nanoTime();
  private long pauseNanos = 100_000;

  /** Waits a random, growing time, or gives up with an error for the client. */
  public void pause(RetryableFailure failure) {
    if (System.nanoTime() - startNanos > PATIENCE.toNanos()) {
      SqlState state =
          failure.reason() == RetryableFailure.Reason.CONFLICT
              ? SqlState.SERIALIZATION_FAILURE
              : SqlState.IO_ERROR;
      throw SqlError.of(state, "could not use the metadata store: %s", failure.getMessage())
          .detail("It was retried for %d seconds.", PATIENCE.toSeconds())
          .causedBy(failure);
    }
    LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pauseNanos));
    pauseNanos = Math.min(2 * pauseNanos, LONGEST_PAUSE_NANOS);
  }
}
