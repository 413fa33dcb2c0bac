package dev.gannet.metadata;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Versionstamp;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A store that counts the pairs that are read, and lets a test take over commits that write. */
final class WatchedStore implements KeyValueStore {
  /** Each stands in for one commit. It is given the real transaction, and must close it. */
  final Queue<Function<KeyValueTransaction, Optional<Versionstamp>>> faults =
      new ConcurrentLinkedQueue<>();

  final AtomicInteger pairsRead = new AtomicInteger();
  private final KeyValueStore real;

  WatchedStore(KeyValueStore real) {
    this.real = real;
  }

  @Override
  public KeyValueTransaction begin() {
    return new Watched(real.begin());
  }

  @Override
  public void close() {
    real.close();
  }

  private final class Watched implements KeyValueTransaction {
    private final KeyValueTransaction inner;
    private boolean writes;
    private boolean handedOver;

    Watched(KeyValueTransaction inner) {
      this.inner = inner;
    }

    @Override
    public Optional<Versionstamp> commit() {
      var fault = writes ? faults.poll() : null;
      handedOver = fault != null;
      return handedOver ? fault.apply(inner) : inner.commit();
    }

    @Override
    public void close() {
      if (!handedOver) {
        inner.close();
      }
    }

    @Override
    public List<KeyValue> range(Range range, int limit, Order order) {
      List<KeyValue> pairs = inner.range(range, limit, order);
      pairsRead.addAndGet(pairs.size());
      return pairs;
    }

    @Override
    public void set(byte[] key, byte[] value) {
      writes = true;
      inner.set(key, value);
    }

    @Override
    public byte[] get(byte[] key) {
      return inner.get(key);
    }

    @Override
    public long readVersion() {
      return inner.readVersion();
    }

    @Override
    public KeyValueReader snapshot() {
      return inner.snapshot();
    }

    @Override
    public void addReadConflict(Range range) {
      inner.addReadConflict(range);
    }

    @Override
    public void clear(Range range) {
      inner.clear(range);
    }

    @Override
    public void setStampedKey(byte[] key, int offset, byte[] value) {
      inner.setStampedKey(key, offset, value);
    }

    @Override
    public void setStampedValue(byte[] key, byte[] value, int offset) {
      inner.setStampedValue(key, value, offset);
    }
  }
}
