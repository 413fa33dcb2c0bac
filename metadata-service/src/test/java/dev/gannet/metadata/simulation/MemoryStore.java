package dev.gannet.metadata.simulation;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Versionstamp;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueReader.Order;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** A key-value store in which each version is an immutable map, and a commit can be held back. */
final class MemoryStore implements KeyValueStore {
  /** A write, which is given its commit's versionstamp and tells the keys that it touched. */
  private interface Write {
    Range apply(NavigableMap<byte[], byte[]> pairs, byte[] stamp);
  }

  private final InstantSource clock;

  /** What each version wrote. */
  private final List<List<Range>> written = new ArrayList<>();

  private TreeMap<byte[], byte[]> latest = new TreeMap<>(Arrays::compareUnsigned);

  MemoryStore(InstantSource clock) {
    this.clock = clock;
  }

  synchronized long version() {
    return written.size();
  }

  synchronized int count(Range range) {
    return latest.subMap(range.begin, range.end).size();
  }

  synchronized boolean has(byte[] key) {
    return latest.containsKey(key);
  }

  @Override
  public KeyValueTransaction begin() {
    return new Attempt();
  }

  @Override
  public void close() {}

  private static Range only(byte[] key) {
    return new Range(key, Arrays.copyOf(key, key.length + 1));
  }

  private static boolean overlap(Range first, Range second) {
    return Arrays.compareUnsigned(first.begin, second.end) < 0
        && Arrays.compareUnsigned(second.begin, first.end) < 0;
  }

  private static byte[] stamped(byte[] template, int offset, byte[] stamp) {
    byte[] result = template.clone();
    System.arraycopy(stamp, 0, result, offset, stamp.length);
    return result;
  }

  /** One transaction. A subclass adds faults. */
  class Attempt implements KeyValueTransaction {
    private final List<Range> reads = new ArrayList<>();
    private final List<Write> writes = new ArrayList<>();
    private final List<Write> readableWrites = new ArrayList<>();
    private final List<Range> unreadable = new ArrayList<>();
    private TreeMap<byte[], byte[]> base;
    private long readVersion;
    private Instant deadline = Instant.MAX;
    private long bytes;
    private boolean oversized;

    /** Precedes whatever would cross the network to read. */
    void beforeRead() {}

    @Override
    public long readVersion() {
      if (base == null) {
        beforeRead();
        synchronized (MemoryStore.this) {
          base = latest;
          readVersion = version();
        }
        deadline = clock.instant().plus(MAX_TRANSACTION_AGE);
      }
      return readVersion;
    }

    List<KeyValue> read(Range range, int limit, Order order, boolean conflicts) {
      readVersion();
      beforeRead();
      checkAge();
      if (Arrays.compareUnsigned(range.begin, range.end) >= 0) {
        return List.of();
      }
      TreeMap<byte[], byte[]> seen = readableWrites.isEmpty() ? base : new TreeMap<>(base);
      readableWrites.forEach(write -> write.apply(seen, null));
      NavigableMap<byte[], byte[]> part = seen.subMap(range.begin, true, range.end, false);
      List<KeyValue> pairs = new ArrayList<>();
      for (Iterator<Map.Entry<byte[], byte[]>> rest =
              (order == Order.ASCENDING ? part : part.descendingMap()).entrySet().iterator();
          rest.hasNext() && pairs.size() < limit; ) {
        Map.Entry<byte[], byte[]> pair = rest.next();
        pairs.add(new KeyValue(pair.getKey(), pair.getValue()));
      }
      Range covered =
          pairs.size() < limit
              ? range
              : order == Order.ASCENDING
                  ? new Range(range.begin, only(pairs.getLast().getKey()).end)
                  : new Range(pairs.getLast().getKey(), range.end);
      if (unreadable.stream().anyMatch(own -> overlap(own, covered))) {
        throw SqlError.internal("a key-value transaction read its own versionstamp");
      } else if (conflicts) {
        addReadConflict(covered);
      }
      return pairs;
    }

    private byte[] value(byte[] key, boolean conflicts) {
      return read(only(key), 1, Order.ASCENDING, conflicts).stream()
          .map(KeyValue::getValue)
          .findFirst()
          .orElse(null);
    }

    @Override
    public byte[] get(byte[] key) {
      return value(key, true);
    }

    @Override
    public List<KeyValue> range(Range range, int limit, Order order) {
      return read(range, limit, order, true);
    }

    @Override
    public KeyValueReader snapshot() {
      return new KeyValueReader() {
        @Override
        public byte[] get(byte[] key) {
          return value(key, false);
        }

        @Override
        public List<KeyValue> range(Range range, int limit, Order order) {
          return read(range, limit, order, false);
        }
      };
    }

    @Override
    public void addReadConflict(Range range) {
      readVersion();
      reads.add(range);
    }

    @Override
    public void set(byte[] key, byte[] value) {
      put(key, value, _ -> new KeyValue(key, value));
      readableWrites.add(writes.getLast());
    }

    @Override
    public void setStampedKey(byte[] key, int offset, byte[] value) {
      unreadable.add(Range.startsWith(Arrays.copyOf(key, offset)));
      put(key, value, stamp -> new KeyValue(stamped(key, offset, stamp), value));
    }

    @Override
    public void setStampedValue(byte[] key, byte[] value, int offset) {
      unreadable.add(only(key));
      put(key, value, stamp -> new KeyValue(key, stamped(value, offset, stamp)));
    }

    private void put(byte[] key, byte[] value, Function<byte[], KeyValue> withStamp) {
      oversized |= key.length > MAX_KEY_BYTES || value.length > MAX_VALUE_BYTES;
      bytes += key.length + value.length;
      writes.add(
          (pairs, stamp) -> {
            KeyValue pair = withStamp.apply(stamp);
            pairs.put(pair.getKey(), pair.getValue());
            return only(pair.getKey());
          });
    }

    @Override
    public void clear(Range range) {
      if (Arrays.compareUnsigned(range.begin, range.end) < 0) {
        writes.add(
            (pairs, _) -> {
              pairs.subMap(range.begin, range.end).clear();
              return range;
            });
        readableWrites.add(writes.getLast());
      }
    }

    boolean writes() {
      return !writes.isEmpty();
    }

    final void checkAge() {
      if (clock.instant().isAfter(deadline)) {
        throw new RetryableFailure(RetryableFailure.Reason.TOO_OLD, "a transaction took too long");
      }
    }

    @Override
    public Optional<Versionstamp> commit() {
      if (!writes()) {
        return Optional.empty();
      }
      checkAge();
      return Optional.of(
          land()
              .orElseThrow(
                  () -> new RetryableFailure(RetryableFailure.Reason.CONFLICT, "conflict")));
    }

    /** Commits, however late it is, unless that conflicts. */
    Optional<Versionstamp> land() {
      if (oversized || bytes > MAX_TRANSACTION_BYTES) {
        throw SqlError.of(SqlState.PROGRAM_LIMIT_EXCEEDED, "a metadata transaction is too large");
      }
      synchronized (MemoryStore.this) {
        if (!reads.isEmpty()
            && written.subList((int) readVersion, written.size()).stream()
                .flatMap(List::stream)
                .anyMatch(write -> reads.stream().anyMatch(read -> overlap(read, write)))) {
          return Optional.empty();
        }
        byte[] stamp = ByteBuffer.allocate(STAMP_BYTES).putLong(version() + 1).array();
        TreeMap<byte[], byte[]> next = new TreeMap<>(latest);
        written.add(writes.stream().map(write -> write.apply(next, stamp)).toList());
        latest = next;
        return Optional.of(Versionstamp.complete(stamp));
      }
    }

    @Override
    public void close() {}
  }
}
