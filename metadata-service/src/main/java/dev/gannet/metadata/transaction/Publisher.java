package dev.gannet.metadata.transaction;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.epoch.Epoch;
import dev.gannet.metadata.kv.Backoff;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Timeline;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Runs the one key-value transaction that commits a SQL transaction, and learns its outcome. */
public final class Publisher {
  private final KeyValueStore store;
  private final InstantSource clock;
  private final int incarnation;
  private final Epoch epoch;

  public Publisher(Epoch epoch, InstantSource clock) {
    this.store = epoch.store();
    this.clock = clock;
    this.incarnation = epoch.incarnation();
    this.epoch = epoch;
  }

  /**
   * Writes the values under one new version, if a condition holds at that version. After any error
   * but {@code TRANSACTION_RESOLUTION_UNKNOWN} they are not written and never will be.
   *
   * @param also makes the other writes that go with them
   * @return whether they were written
   */
  boolean publish(
      Map<Timeline, Tuple> values,
      Predicate<KeyValueTransaction> condition,
      Consumer<KeyValueTransaction> also) {
    Backoff backoff = new Backoff();
    while (true) {
      byte[] commitKey = KeySpace.COMMIT.key(epoch.id(), epoch.nextNumber());
      try (KeyValueTransaction transaction = store.begin()) {
        if (!condition.test(transaction)) {
          return false;
        }
        write(transaction, commitKey, values);
        also.accept(transaction);
        transaction.commit();
        return true;
      } catch (RetryableFailure failure) {
        if (failure.reason() == RetryableFailure.Reason.UNKNOWN_OUTCOME && settle(commitKey)) {
          return true;
        }
        backoff.pause(failure);
      }
    }
  }

  private void write(
      KeyValueTransaction transaction, byte[] commitKey, Map<Timeline, Tuple> values) {
    // Having read the key is what lets settle() stop a commit that is still on its way.
    if (transaction.get(commitKey) != null) {
      throw SqlError.internal("a commit id was used twice");
    }
    transaction.set(commitKey, Tuple.from(true).pack());
    long micros = ChronoUnit.MICROS.between(Instant.EPOCH, clock.instant());
    KeySpace.COMMIT_TIME.timeline().append(transaction, incarnation, Tuple.from(micros));
    values.forEach((timeline, value) -> timeline.append(transaction, incarnation, value));
  }

  /** Whether a commit happened. If it has not, now it cannot. */
  private boolean settle(byte[] commitKey) {
    try {
      return store.run(
          transaction -> {
            byte[] outcome = transaction.get(commitKey);
            if (outcome == null) {
              transaction.set(commitKey, Tuple.from(false).pack());
            }
            return outcome != null && Tuple.fromBytes(outcome).getBoolean(0);
          });
    } catch (RuntimeException e) {
      throw SqlError.of(
              SqlState.TRANSACTION_RESOLUTION_UNKNOWN,
              "could not learn whether the transaction committed: %s",
              e.getMessage())
          .hint("It either committed whole or not at all. Check before running it again.")
          .causedBy(e);
    }
  }
}
