package dev.gannet.metadata.kv;

import java.time.Duration;
import java.util.function.Function;

/**
 * Ordered keys under optimistic, serializable transactions. Every backend enforces these limits, so
 * what works on one works on all. A failure is a {@link RetryableFailure} or a final {@code
 * SqlError}.
 */
public interface KeyValueStore extends AutoCloseable {
  int MAX_KEY_BYTES = 10_000;
  int MAX_VALUE_BYTES = 100_000;

  /** Counts what is written, and the bounds of what is read or cleared. */
  int MAX_TRANSACTION_BYTES = 10_000_000;

  /** From the first read. */
  Duration MAX_TRANSACTION_AGE = Duration.ofSeconds(5);

  KeyValueTransaction begin();

  /**
   * Runs and commits a body until it succeeds. Since an unknown outcome is retried too, committing
   * the body twice must do no harm.
   */
  default <T> T run(Function<KeyValueTransaction, T> body) {
    Backoff backoff = new Backoff();
    while (true) {
      try (KeyValueTransaction transaction = begin()) {
        T result = body.apply(transaction);
        transaction.commit();
        return result;
      } catch (RetryableFailure failure) {
        backoff.pause(failure);
      }
    }
  }

  @Override
  void close();
}
