package dev.gannet.metadata.fdb;

import com.apple.foundationdb.FDBException;
import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.MutationType;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.ReadTransaction;
import com.apple.foundationdb.StreamingMode;
import com.apple.foundationdb.Transaction;
import com.apple.foundationdb.tuple.Versionstamp;
import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One FoundationDB transaction, tried once: the caller retries, as on every backend. */
final class FdbTransaction implements KeyValueTransaction {
  private static final long NO_VERSION = -1;

  private final Transaction transaction;
  private final String store;
  private final InstantSource clock;
  private long readVersion = NO_VERSION;
  private Instant deadline = Instant.MAX;
  private boolean wrote;
  private boolean over;

  FdbTransaction(Transaction transaction, String store, InstantSource clock) {
    this.transaction = transaction;
    this.store = store;
    this.clock = clock;
  }

  @Override
  public long readVersion() {
    checkUsable();
    if (readVersion == NO_VERSION) {
      readVersion = await(transaction::getReadVersion, false);
      deadline = clock.instant().plus(KeyValueStore.MAX_TRANSACTION_AGE);
    }
    return readVersion;
  }

  /** The cluster's own limit on age is counted in versions, and comes late when it is idle. */
  private void checkUsable() {
    if (over) {
      throw SqlError.internal("the key-value transaction is over");
    } else if (clock.instant().isAfter(deadline)) {
      throw new RetryableFailure(RetryableFailure.Reason.TOO_OLD, "a transaction took too long");
    }
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    return new Reader(transaction).get(key);
  }

  @Override
  public List<KeyValue> range(Range range, int limit, Order order) {
    return new Reader(transaction).range(range, limit, order);
  }

  @Override
  public KeyValueReader snapshot() {
    return new Reader(transaction.snapshot());
  }

  @Override
  public void addReadConflict(Range range) {
    readVersion();
    if (!isEmpty(range)) {
      transaction.addReadConflictRange(range.begin, range.end);
    }
  }

  @Override
  public void set(byte[] key, byte[] value) {
    wrote = true;
    transaction.set(key, value);
  }

  @Override
  public void clear(Range range) {
    if (!isEmpty(range)) {
      wrote = true;
      transaction.clear(range);
    }
  }

  @Override
  public void setStampedKey(byte[] key, int offset, byte[] value) {
    wrote = true;
    transaction.mutate(MutationType.SET_VERSIONSTAMPED_KEY, withOffset(key, offset), value);
  }

  @Override
  public void setStampedValue(byte[] key, byte[] value, int offset) {
    wrote = true;
    transaction.mutate(MutationType.SET_VERSIONSTAMPED_VALUE, key, withOffset(value, offset));
  }

  private static byte[] withOffset(byte[] template, int offset) {
    Objects.checkFromIndexSize(offset, STAMP_BYTES, template.length);
    return ByteBuffer.allocate(template.length + Integer.BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(template)
        .putInt(offset)
        .array();
  }

  private static boolean isEmpty(Range range) {
    return Arrays.compareUnsigned(range.begin, range.end) >= 0;
  }

  @Override
  public Optional<Versionstamp> commit() {
    try {
      if (!over && !wrote) {
        return Optional.empty();
      }
      checkUsable();
      byte[] stamp =
          await(
              () -> {
                // It must be asked for before the commit. Its failure says less than the commit's.
                CompletableFuture<byte[]> assigned = transaction.getVersionstamp();
                return transaction.commit().thenCompose(_ -> assigned);
              },
              true);
      return Optional.of(Versionstamp.complete(stamp));
    } finally {
      close();
    }
  }

  private <T extends @Nullable Object> T await(
      Supplier<CompletableFuture<T>> call, boolean committing) {
    try {
      return call.get().join();
    } catch (RuntimeException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof FDBException failure) {
          throw FdbErrors.translate(failure, committing, store);
        }
      }
      throw committing
          ? new RetryableFailure(RetryableFailure.Reason.UNKNOWN_OUTCOME, e.toString())
          : SqlError.from(e);
    }
  }

  @Override
  public void close() {
    over = true;
    transaction.close();
  }

  private final class Reader implements KeyValueReader {
    private final ReadTransaction view;

    Reader(ReadTransaction view) {
      this.view = view;
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
      readVersion();
      return await(() -> view.get(key), false);
    }

    @Override
    public List<KeyValue> range(Range range, int limit, Order order) {
      readVersion();
      return isEmpty(range)
          ? List.of()
          : await(
              () ->
                  view.getRange(range, limit, order == Order.DESCENDING, StreamingMode.WANT_ALL)
                      .asList(),
              false);
    }
  }
}
