package dev.gannet.metadata.sequence;

import static java.util.Objects.requireNonNull;

import com.apple.foundationdb.tuple.Tuple;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.layout.KeySpace;
import org.jspecify.annotations.Nullable;

/**
 * Gives out the values of sequences. Any thread may call it.
 *
 * <p>A counter's key holds the last value that some process has reserved, and a stamp that every
 * write raises. A process that keeps asking reserves ahead, and then only reads the key: while the
 * stamp is its own, nobody has drawn or set a value since, so values rise in real time across
 * processes. Once the stamp is another's, it gives up what it had reserved.
 */
public final class SequenceCounters {
  /** A process reserves for one further call for each so many that it has made undisturbed. */
  private static final int CALLS_PER_CALL_AHEAD = 8;

  private static final int MAX_VALUES_AHEAD = 100_000;
  private static final int MAX_REMEMBERED = 10_000;

  /** The value of a counter's key. {@code setAt} is the stamp of the last {@link #set}. */
  private record Stored(long stamp, long setAt, Position position) {}

  /** What this process has reserved: {@code left} more values after {@code given}. */
  private record Reserve(
      Stored written, Sequence.Steps steps, Position given, long left, long calls) {}

  /** Its monitor lines up this process's calls on one counter. */
  private static final class Slot {
    @Nullable Reserve reserve;
  }

  private final KeyValueStore store;
  private final LoadingCache<Long, Slot> slots =
      Caffeine.newBuilder()
          .maximumSize(MAX_REMEMBERED)
          .executor(Runnable::run)
          .build(_ -> new Slot());

  public SequenceCounters(KeyValueStore store) {
    this.store = store;
  }

  /** The next values, which nobody else gets unless the sequence cycles or is set back. */
  public long[] next(Sequence sequence, int count) {
    Slot slot = slots.get(sequence.counter());
    synchronized (slot) {
      // If the outcome of a write stays unknown, the old reserve must not be used again.
      Reserve old = slot.reserve;
      slot.reserve = null;
      Reserve reserve = store.run(transaction -> reserve(transaction, sequence, old, count));
      long[] values = new long[(int) Math.min(count, reserve.left())];
      Position given = reserve.given();
      for (int i = 0; i < values.length; i++) {
        given = requireNonNull(given.next(sequence.steps()));
        values[i] = given.last();
      }
      slot.reserve =
          new Reserve(
              reserve.written(),
              reserve.steps(),
              given,
              reserve.left() - values.length,
              reserve.calls() + 1);
      if (values.length < count) {
        throw exhausted(sequence);
      }
      return values;
    }
  }

  private static Reserve reserve(
      KeyValueTransaction transaction, Sequence sequence, @Nullable Reserve old, int count) {
    Stored stored = read(transaction, sequence);
    Sequence.Steps steps = sequence.steps();
    Position from = stored.position();
    long calls = 0;
    if (old != null) {
      boolean undisturbed = old.written().equals(stored);
      // CACHE asks for exactly this: values of one's own, whatever others draw meanwhile.
      boolean cached = steps.cache() > 1 && old.written().setAt() == stored.setAt();
      if ((undisturbed || cached) && old.steps().equals(steps) && old.left() >= count) {
        return old;
      } else if (undisturbed) {
        from = old.given();
        calls = old.calls();
      }
    }
    long ahead = Math.max(steps.cache() - count, calls / CALLS_PER_CALL_AHEAD * count);
    long wanted = count + Math.min(ahead, MAX_VALUES_AHEAD);
    Position end = from;
    long reserved = 0;
    for (Position next = end.next(steps);
        next != null && reserved < wanted;
        next = end.next(steps)) {
      end = next;
      reserved++;
    }
    Stored written = new Stored(stored.stamp() + 1, stored.setAt(), end);
    write(transaction, sequence, written);
    return new Reserve(written, steps, from, reserved, calls);
  }

  /** Moves a sequence, for every process at once. */
  public void set(Sequence sequence, Position position) {
    store.run(
        transaction -> {
          long stamp = read(transaction, sequence).stamp() + 1;
          write(transaction, sequence, new Stored(stamp, stamp, position));
          return stamp;
        });
  }

  /**
   * A position that no value given so far is beyond. It is exact unless another process has a
   * reserve.
   */
  public Position position(Sequence sequence) {
    Slot slot = slots.get(sequence.counter());
    synchronized (slot) {
      Stored stored = store.run(transaction -> read(transaction, sequence));
      Reserve own = slot.reserve;
      return own != null && own.written().equals(stored) && sequence.steps().cache() == 1
          ? own.given()
          : stored.position();
    }
  }

  private static Stored read(KeyValueReader reader, Sequence sequence) {
    byte[] value = reader.get(KeySpace.SEQUENCE.key(sequence.counter()));
    if (value == null) {
      return new Stored(0, 0, new Position(sequence.first(), false));
    }
    Tuple tuple = Tuple.fromBytes(value);
    return new Stored(
        tuple.getLong(0), tuple.getLong(1), new Position(tuple.getLong(2), tuple.getBoolean(3)));
  }

  private static void write(KeyValueTransaction transaction, Sequence sequence, Stored stored) {
    Position position = stored.position();
    transaction.set(
        KeySpace.SEQUENCE.key(sequence.counter()),
        Tuple.from(stored.stamp(), stored.setAt(), position.last(), position.called()).pack());
  }

  private static SqlError exhausted(Sequence sequence) {
    boolean rising = sequence.steps().increment() > 0;
    return SqlError.of(
        SqlState.SEQUENCE_GENERATOR_LIMIT_EXCEEDED,
        "nextval: reached %s value of sequence \"%s\" (%d)",
        rising ? "maximum" : "minimum",
        sequence.name(),
        rising ? sequence.steps().max() : sequence.steps().min());
  }
}
