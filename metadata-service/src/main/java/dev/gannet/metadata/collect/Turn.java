package dev.gannet.metadata.collect;

import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.epoch.Epoch;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import dev.gannet.metadata.layout.KeySpace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * The cluster's one right to prune history, or to read all of it while nobody does. It ends with
 * its pin or its epoch, even if it is never given back.
 */
public final class Turn implements AutoCloseable {
  /** Why it is held. The names are stored. */
  public enum Purpose {
    COLLECTION,
    BACKUP
  }

  private static final Duration POLL = Duration.ofMillis(50);
  private static final int WRITES_PER_COMMIT = 200;

  private final KeyValueStore store;
  private final Epoch.Pin pin;
  private final byte[] claim;
  private final List<Consumer<KeyValueTransaction>> pending = new ArrayList<>();

  private Turn(Epoch epoch, Purpose purpose) {
    store = epoch.store();
    pin = epoch.pin();
    claim = Tuple.from(epoch.id(), pin.number(), purpose.name()).pack();
  }

  /**
   * Waits for a collection to end. A backup may take hours, so it is not waited for: that fails
   * with {@code OBJECT_IN_USE}.
   *
   * @param checkInterrupts throws if the wait must end
   */
  public static Turn await(Epoch epoch, Purpose purpose, Runnable checkInterrupts) {
    while (true) {
      Turn turn = new Turn(epoch, purpose);
      boolean taken = false;
      try {
        taken = epoch.store().run(turn::take);
      } finally {
        if (!taken) {
          turn.pin.close();
        }
      }
      if (taken) {
        return turn;
      }
      checkInterrupts.run();
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  private boolean take(KeyValueTransaction transaction) {
    byte[] value = transaction.get(KeySpace.TURN.key());
    if (value != null && !Arrays.equals(value, claim)) {
      Tuple holder = Tuple.fromBytes(value);
      if (!Writers.read(transaction.snapshot()).hasFinished(holder.getLong(0), holder.getLong(1))) {
        if (holder.getString(2).equals(Purpose.BACKUP.name())) {
          throw SqlError.of(SqlState.OBJECT_IN_USE, "a backup is running");
        }
        return false;
      }
    }
    transaction.set(KeySpace.TURN.key(), claim);
    return true;
  }

  /**
   * Queues writes that commit together, in order, and only during the turn. They may commit twice.
   */
  void write(Consumer<KeyValueTransaction> writes) {
    pending.add(writes);
    if (pending.size() == WRITES_PER_COMMIT) {
      flush();
    }
  }

  /** Commits what is queued, and fails if the turn is over. */
  public void flush() {
    store.run(
        transaction -> {
          if (!isHeld(transaction)) {
            throw SqlError.internal("the collector lost its turn");
          }
          pending.forEach(writes -> writes.accept(transaction));
          return pending;
        });
    pending.clear();
  }

  private boolean isHeld(KeyValueTransaction transaction) {
    return Arrays.equals(transaction.get(KeySpace.TURN.key()), claim);
  }

  /** It tries once, lest it hang on a store that is down. */
  @Override
  public void close() {
    try (pin;
        KeyValueTransaction transaction = store.begin()) {
      if (isHeld(transaction)) {
        transaction.clear(Range.startsWith(KeySpace.TURN.key()));
        transaction.commit();
      }
    } catch (RetryableFailure | SqlError ignored) {
      // A heartbeat will say that the pin is gone.
    }
  }
}
