package dev.gannet.metadata.epoch;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Versionstamp;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import dev.gannet.metadata.layout.KeySpace;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The metadata store as one epoch uses it: a transaction reads and commits only while the epoch is
 * alive. So a process that was frozen neither sees half-collected history nor publishes files that
 * have been deleted.
 */
final class FencedStore implements KeyValueStore {
  private final KeyValueStore store;
  private final long epoch;
  private final Range epochKey;

  /** The epoch is alive at every read version up to this one. */
  private final AtomicLong aliveAt = new AtomicLong(-1);

  private final AtomicLong unknownOutcomes = new AtomicLong();
  private volatile boolean fenced;

  FencedStore(KeyValueStore store, long epoch) {
    this.store = store;
    this.epoch = epoch;
    byte[] key = KeySpace.EPOCH.key(epoch);
    epochKey = new Range(key, Arrays.copyOf(key, key.length + 1));
  }

  boolean isFenced() {
    return fenced;
  }

  /** How many commits may have been left on their way. */
  long unknownOutcomes() {
    return unknownOutcomes.get();
  }

  @Override
  public KeyValueTransaction begin() {
    return new Checked(store.begin());
  }

  /** The store belongs to whoever opened it. */
  @Override
  public void close() {}

  private final class Checked implements KeyValueTransaction {
    private final KeyValueTransaction inner;
    private boolean writes;

    Checked(KeyValueTransaction inner) {
      this.inner = inner;
    }

    private KeyValueTransaction checked() {
      long version = inner.readVersion();
      if (version > aliveAt.get()) {
        if (!Epochs.isAlive(inner.snapshot(), epoch)) {
          fenced = true;
          throw SqlError.of(
                  SqlState.SERIALIZATION_FAILURE,
                  "the transaction was cancelled because its coordinator lost its lease")
              .detail(
                  "The coordinator missed its heartbeats, so the others ended its epoch %d.", epoch)
              .hint("Run the transaction again.");
        }
        aliveAt.accumulateAndGet(version, Math::max);
      }
      return inner;
    }

    private KeyValueTransaction writing() {
      if (!writes) {
        checked().addReadConflict(epochKey);
        writes = true;
      }
      return inner;
    }

    @Override
    public long readVersion() {
      return checked().readVersion();
    }

    @Override
    public KeyValueReader snapshot() {
      return checked().snapshot();
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
      return checked().get(key);
    }

    @Override
    public List<KeyValue> range(Range range, int limit, Order order) {
      return checked().range(range, limit, order);
    }

    @Override
    public void addReadConflict(Range range) {
      inner.addReadConflict(range);
    }

    @Override
    public void set(byte[] key, byte[] value) {
      writing().set(key, value);
    }

    @Override
    public void clear(Range range) {
      writing().clear(range);
    }

    @Override
    public void setStampedKey(byte[] key, int offset, byte[] value) {
      writing().setStampedKey(key, offset, value);
    }

    @Override
    public void setStampedValue(byte[] key, byte[] value, int offset) {
      writing().setStampedValue(key, value, offset);
    }

    @Override
    public Optional<Versionstamp> commit() {
      try {
        return inner.commit();
      } catch (RetryableFailure failure) {
        if (failure.reason() == RetryableFailure.Reason.UNKNOWN_OUTCOME) {
          unknownOutcomes.incrementAndGet();
        }
        throw failure;
      }
    }

    @Override
    public void close() {
      inner.close();
    }
  }
}
