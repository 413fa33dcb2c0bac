package dev.gannet.objectstore.s3;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;

/** Runs requests on its own threads, retries them, and bounds their time. */
final class Requests implements AutoCloseable {
  static final int THREADS = 32;

  private static final long FIRST_PAUSE_NANOS = Duration.ofMillis(25).toNanos();
  private static final long LONGEST_PAUSE_NANOS = Duration.ofSeconds(3).toNanos();

  /** One attempt, which reads the whole reply. A {@code SqlError} from it is final. */
  interface Call<T> {
    T attempt(S3Client client) throws IOException;
  }

  private final S3Location location;
  private final S3Limits limits;
  private final S3Client client;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, Thread.ofPlatform().name("s3-", 0).daemon().factory());
  private final CountDownLatch closing = new CountDownLatch(1);

  /** The last failure, if no request has been served since. */
  private volatile @Nullable Exception outage;

  private volatile long servedNanos = System.nanoTime();

  Requests(S3Location location, S3Access access, S3Limits limits) {
    this.location = location;
    this.limits = limits;
    client = access.connect(limits);
  }

  <T> CompletableFuture<T> submit(String verb, String key, Call<T> call) {
    long submittedNanos = System.nanoTime();
    try {
      return CompletableFuture.supplyAsync(() -> run(verb, key, call, submittedNanos), threads);
    } catch (RejectedExecutionException e) {
      return CompletableFuture.failedFuture(
          error(SqlState.IO_ERROR, verb, key, "the store is closed"));
    }
  }

  /** "could not {@code verb} "s3://bucket/prefix/key": why". */
  SqlError error(SqlState state, String verb, String key, String reason) {
    return SqlError.of(state, "could not %s \"%s%s\": %s", verb, location, key, reason);
  }

  private <T> T run(String verb, String key, Call<T> call, long submittedNanos) {
    Exception known = outage;
    if (known != null && waitedOutOutage(submittedNanos)) {
      throw explain(verb, key, known)
          .detail("The store has been failing for %d seconds.", limits.patience().toSeconds());
    }
    long startNanos = System.nanoTime();
    long pauseNanos = FIRST_PAUSE_NANOS;
    for (int attempts = 1; ; attempts++) {
      try {
        T result = call.attempt(client);
        servedNanos = System.nanoTime();
        outage = null;
        return result;
      } catch (SqlError e) {
        throw e;
      } catch (IOException | RuntimeException e) {
        if (!Failures.mayPass(e)) {
          throw explain(verb, key, e);
        }
        outage = e;
        if (isLongAgo(startNanos) || waitedOutOutage(submittedNanos) || closesDuring(pauseNanos)) {
          throw explain(verb, key, e).detail("Gave up after attempt %d.", attempts);
        }
        pauseNanos = Math.min(2 * pauseNanos, LONGEST_PAUSE_NANOS);
      }
    }
  }

  /**
   * Time in the queue counts only while nothing is served: a long queue then fails at once instead
   * of one request after another, and a store that is merely busy fails none.
   */
  private boolean waitedOutOutage(long submittedNanos) {
    return isLongAgo(submittedNanos) && isLongAgo(servedNanos);
  }

  private boolean isLongAgo(long nanos) {
    return System.nanoTime() - nanos > limits.patience().toNanos();
  }

  private boolean closesDuring(long pauseNanos) {
    long jittered = ThreadLocalRandom.current().nextLong(pauseNanos / 2, pauseNanos);
    return Uninterruptibles.awaitUninterruptibly(closing, Duration.ofNanos(jittered));
  }

  private SqlError explain(String verb, String key, Exception failure) {
    return error(Failures.state(failure), verb, key, Failures.reason(failure)).causedBy(failure);
  }

  /** Gives what is queued one attempt, for a limited time. */
  @Override
  public void close() {
    closing.countDown();
    threads.shutdown();
    if (!Uninterruptibles.awaitTerminationUninterruptibly(threads, limits.silence())) {
      threads.shutdownNow();
    }
    client.close();
  }
}
