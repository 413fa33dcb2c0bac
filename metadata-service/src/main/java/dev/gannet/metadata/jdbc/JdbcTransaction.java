package dev.gannet.metadata.jdbc;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Versionstamp;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads from a snapshot of the database, and holds its writes until it commits. */
final class JdbcTransaction implements KeyValueTransaction {
  private final JdbcKeyValueStore store;
  private final JdbcDialect dialect;
  private final GroupCommitter committer;
  private final InstantSource clock;

  private final KeyRanges reads = new KeyRanges();
  private final List<Mutation> mutations = new ArrayList<>();
  private final TreeMap<byte[], byte[]> ownPairs = new TreeMap<>(Arrays::compareUnsigned);
  private final KeyRanges ownClears = new KeyRanges();
  private final KeyRanges unreadable = new KeyRanges();

  private @Nullable KeyValueTables reader;
  private long readVersion;
  private Instant deadline = Instant.MAX;
  private long bytes;
  private int longestKey;
  private int longestValue;
  private boolean over;

  JdbcTransaction(
      JdbcKeyValueStore store, JdbcDialect dialect, GroupCommitter committer, InstantSource clock) {
    this.store = store;
    this.dialect = dialect;
    this.committer = committer;
    this.clock = clock;
  }

  static RetryableFailure tooOld() {
    return new RetryableFailure(RetryableFailure.Reason.TOO_OLD, "a transaction took too long");
  }

  @Override
  public long readVersion() {
    reader();
    return readVersion;
  }

  private KeyValueTables reader() {
    checkUsable();
    if (reader == null) {
      try {
        reader = store.borrowReader();
        readVersion = reader.version();
      } catch (SQLException e) {
        throw broken(e);
      }
      deadline = clock.instant().plus(KeyValueStore.MAX_TRANSACTION_AGE);
    }
    return reader;
  }

  private void checkUsable() {
    if (over) {
      throw SqlError.internal("the key-value transaction is over");
    } else if (clock.instant().isAfter(deadline)) {
      throw tooOld();
    }
  }

  private RuntimeException broken(SQLException failure) {
    if (reader != null) {
      reader.close();
    }
    close();
    return dialect.translate(failure);
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    return onlyValue(range(KeyRanges.only(key), 1, Order.ASCENDING));
  }

  private static byte @Nullable [] onlyValue(List<KeyValue> pairs) {
    return pairs.isEmpty() ? null : pairs.getFirst().getValue();
  }

  @Override
  public List<KeyValue> range(Range range, int limit, Order order) {
    List<KeyValue> pairs = read(range, limit, order);
    addReadConflict(covered(range, pairs, limit, order));
    return pairs;
  }

  @Override
  public KeyValueReader snapshot() {
    return new KeyValueReader() {
      @Override
      public byte @Nullable [] get(byte[] key) {
        return onlyValue(read(KeyRanges.only(key), 1, Order.ASCENDING));
      }

      @Override
      public List<KeyValue> range(Range range, int limit, Order order) {
        return read(range, limit, order);
      }
    };
  }

  private List<KeyValue> read(Range range, int limit, Order order) {
    if (KeyRanges.isEmpty(range)) {
      return List.of();
    }
    NavigableMap<byte[], byte[]> merged = storedAndNotCleared(range, limit, order);
    inOrder(ownPairs.subMap(range.begin, true, range.end, false), order).entrySet().stream()
        .limit(limit)
        .forEach(pair -> merged.put(pair.getKey(), pair.getValue()));
    List<KeyValue> pairs =
        inOrder(merged, order).entrySet().stream()
            .limit(limit)
            .map(pair -> new KeyValue(pair.getKey(), pair.getValue()))
            .toList();
    if (unreadable.overlaps(covered(range, pairs, limit, order))) {
      throw SqlError.internal("a key-value transaction read its own versionstamp");
    }
    return pairs;
  }

  /** At least {@code limit} pairs, if the range has so many. */
  private NavigableMap<byte[], byte[]> storedAndNotCleared(Range range, int limit, Order order) {
    TreeMap<byte[], byte[]> found = new TreeMap<>(Arrays::compareUnsigned);
    Range rest = range;
    while (true) {
      List<KeyValue> page;
      try {
        page = reader().range(rest, limit, order);
      } catch (SQLException e) {
        throw broken(e);
      }
      for (KeyValue pair : page) {
        if (!ownClears.overlaps(KeyRanges.only(pair.getKey()))) {
          found.put(pair.getKey(), pair.getValue());
        }
      }
      if (page.size() < limit || found.size() >= limit) {
        return found;
      }
      Range done = covered(rest, page, limit, order);
      rest =
          order == Order.ASCENDING
              ? new Range(done.end, rest.end)
              : new Range(rest.begin, done.begin);
    }
  }

  private static NavigableMap<byte[], byte[]> inOrder(
      NavigableMap<byte[], byte[]> pairs, Order order) {
    return order == Order.ASCENDING ? pairs : pairs.descendingMap();
  }

  /** The part of a range that a read went through. */
  private static Range covered(Range range, List<KeyValue> pairs, int limit, Order order) {
    if (pairs.size() < limit) {
      return range;
    }
    byte[] last = pairs.getLast().getKey();
    return order == Order.ASCENDING
        ? new Range(range.begin, KeyRanges.after(last))
        : new Range(last, range.end);
  }

  @Override
  public void addReadConflict(Range range) {
    reader();
    reads.add(range);
    bytes += range.begin.length + range.end.length;
  }

  @Override
  public void set(byte[] key, byte[] value) {
    ownPairs.put(key, value);
    write(key, value, (tables, stamp) -> store(tables, key, value));
  }

  @Override
  public void setStampedKey(byte[] key, int offset, byte[] value) {
    byte[] highest = new byte[STAMP_BYTES];
    Arrays.fill(highest, (byte) 0xff);
    byte[] lowest = ByteBuffer.allocate(STAMP_BYTES).putLong(readVersion).array();
    unreadable.add(new Range(stamped(key, offset, lowest), stamped(key, offset, highest)));
    write(key, value, (tables, stamp) -> store(tables, stamped(key, offset, stamp), value));
  }

  @Override
  public void setStampedValue(byte[] key, byte[] value, int offset) {
    Objects.checkFromIndexSize(offset, STAMP_BYTES, value.length);
    unreadable.add(KeyRanges.only(key));
    write(key, value, (tables, stamp) -> store(tables, key, stamped(value, offset, stamp)));
  }

  private void write(byte[] key, byte[] value, Mutation mutation) {
    longestKey = Math.max(longestKey, key.length);
    longestValue = Math.max(longestValue, value.length);
    // The key also counts as both bounds of a write conflict range.
    bytes += 3L * key.length + value.length;
    mutations.add(mutation);
  }

  private static Range store(KeyValueTables tables, byte[] key, byte[] value) throws SQLException {
    tables.set(key, value);
    return KeyRanges.only(key);
  }

  private static byte[] stamped(byte[] template, int offset, byte[] stamp) {
    byte[] result = template.clone();
    System.arraycopy(stamp, 0, result, offset, STAMP_BYTES);
    return result;
  }

  @Override
  public void clear(Range range) {
    if (!KeyRanges.isEmpty(range)) {
      ownPairs.subMap(range.begin, range.end).clear();
      ownClears.add(range);
      bytes += 2L * (range.begin.length + range.end.length);
      mutations.add(
          (tables, stamp) -> {
            tables.clear(range);
            return range;
          });
    }
  }

  @Override
  public Optional<Versionstamp> commit() {
    if (!over && mutations.isEmpty()) {
      close();
      return Optional.empty();
    }
    checkUsable();
    close();
    checkSize("key", longestKey, KeyValueStore.MAX_KEY_BYTES);
    checkSize("value", longestValue, KeyValueStore.MAX_VALUE_BYTES);
    checkSize("transaction", bytes, KeyValueStore.MAX_TRANSACTION_BYTES);
    return Optional.of(committer.commit(readVersion, reads, mutations));
  }

  private static void checkSize(String what, long size, int limit) {
    if (size > limit) {
      throw SqlError.of(SqlState.PROGRAM_LIMIT_EXCEEDED, "metadata %s is too large", what)
          .detail("It has %d bytes, and the limit is %d.", size, limit);
    }
  }

  @Override
  public void close() {
    over = true;
    if (reader != null) {
      store.giveBack(reader);
      reader = null;
    }
  }
}
