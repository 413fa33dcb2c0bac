package dev.gannet.metadata.kv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Versionstamp;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.KeyValueReader.Order;
import dev.gannet.metadata.kv.RetryableFailure.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every backend must do. A backend's test extends this. */
public abstract class KeyValueStoreContract {
  protected KeyValueStore store;

  /** A second client, as another process would be. */
  protected KeyValueStore other;

  /** A new client of this test's store, which starts empty. */
  protected abstract KeyValueStore connect();

  protected abstract void letTimePass(Duration time);

  @BeforeEach
  void open() {
    store = connect();
    other = connect();
  }

  @AfterEach
  void close() {
    // Neither was opened if the backend is not on this machine.
    Stream.of(store, other).filter(Objects::nonNull).forEach(KeyValueStore::close);
  }

  @Test
  void commitsOutliveTheirClientAndRollbacksDoNot() {
    write(store, t -> t.set(bytes("a"), new byte[0]));
    try (KeyValueTransaction dropped = store.begin()) {
      dropped.set(bytes("b"), bytes("2"));
    }
    store.close();
    store = connect();
    assertThat(read("a")).isEmpty();
    assertThat(read("b")).isNull();
  }

  @Test
  void readsStayAtTheReadVersion() {
    write(other, t -> t.set(bytes("a"), bytes("1")));
    try (KeyValueTransaction reader = store.begin()) {
      long version = reader.readVersion();
      write(other, t -> t.set(bytes("a"), bytes("2")));
      assertThat(reader.get(bytes("a"))).isEqualTo(bytes("1"));
      assertThat(reader.commit()).isEmpty();
      assertThat(store.run(KeyValueTransaction::readVersion)).isGreaterThan(version);
    }
  }

  @Test
  void conflictsExactlyWhenWhatWasReadIsWritten() {
    write(store, t -> List.of("b", "d", "f").forEach(key -> t.set(bytes(key), bytes(key))));
    assertThat(conflicts(t -> t.get(bytes("b")), "b")).isTrue();
    assertThat(conflicts(t -> t.get(bytes("absent")), "absent")).isTrue();
    assertThat(conflicts(t -> t.get(bytes("b")), "b\0")).isFalse();
    assertThat(conflicts(t -> t.snapshot().get(bytes("b")), "b")).isFalse();
    assertThat(conflicts(t -> t.addReadConflict(range("m", "p")), "n")).isTrue();
    assertThat(conflicts(t -> t.range(range("p", "s"), 9, Order.ASCENDING), "s")).isFalse();
    assertThat(conflicts(t -> t.range(range("p", "s"), 9, Order.ASCENDING), "p")).isTrue();
    assertThat(conflicts(t -> t.range(range("c", "g"), 1, Order.ASCENDING), "e")).isFalse();
    assertThat(conflicts(t -> t.range(range("c", "g"), 1, Order.DESCENDING), "e")).isFalse();
    assertThat(conflicts(t -> t.range(range("c", "g"), 1, Order.DESCENDING), "f0")).isTrue();
    assertThat(conflicts(t -> t.set(bytes("b"), bytes("blind")), "b")).isFalse();
  }

  @Test
  void aClearConflictsWithAReadInsideIt() {
    try (KeyValueTransaction first = store.begin()) {
      first.get(bytes("c"));
      first.set(bytes("x"), bytes("1"));
      write(other, t -> t.clear(range("a", "e")));
      assertFails(first::commit, Reason.CONFLICT);
    }
    assertThat(read("x")).isNull();
  }

  @Test
  void agreesWithASortedMap() {
    Random random = new Random(7);
    TreeMap<byte[], byte[]> model = new TreeMap<>(Arrays::compareUnsigned);
    for (int round = 0; round < 30; round++) {
      try (KeyValueTransaction transaction = store.begin()) {
        for (int step = 0; step < 40; step++) {
          takeRandomStep(random, transaction, model);
        }
        transaction.commit();
      }
    }
  }

  private static void takeRandomStep(
      Random random, KeyValueTransaction transaction, NavigableMap<byte[], byte[]> model) {
    byte[] key = {(byte) (random.nextInt(8) * 32), (byte) random.nextInt(4)};
    byte[] end = {(byte) (key[0] + random.nextInt(2) * 33), (byte) 9};
    if (Arrays.compareUnsigned(key, end) > 0) {
      return;
    }
    int choice = random.nextInt(10);
    if (choice < 5) {
      byte[] value = {(byte) random.nextInt()};
      transaction.set(key, value);
      model.put(key, value);
    } else if (choice < 6) {
      transaction.clear(new Range(key, end));
      model.subMap(key, end).clear();
    } else {
      int limit = 1 + random.nextInt(5);
      Order order = random.nextBoolean() ? Order.ASCENDING : Order.DESCENDING;
      var inRange = model.subMap(key, true, end, false);
      assertThat(transaction.range(new Range(key, end), limit, order))
          .isEqualTo(
              (order == Order.ASCENDING ? inRange : inRange.descendingMap())
                  .entrySet().stream()
                      .limit(limit)
                      .map(pair -> new KeyValue(pair.getKey(), pair.getValue()))
                      .toList());
      assertThat(transaction.get(key)).isEqualTo(model.get(key));
    }
  }

  @Test
  void versionstampsRiseAndFillKeysAndValues() {
    List<Versionstamp> stamps = new ArrayList<>();
    for (KeyValueStore client : List.of(store, other, store)) {
      try (KeyValueTransaction transaction = client.begin()) {
        transaction.setStampedKey(bytes("k0123456789z"), 1, bytes("v"));
        transaction.setStampedValue(bytes("last"), bytes("0123456789"), 0);
        stamps.add(transaction.commit().orElseThrow());
      }
    }
    assertThat(stamps).isSorted().doesNotHaveDuplicates();
    assertThat(read("last")).isEqualTo(stamps.getLast().getTransactionVersion());
    List<KeyValue> pairs = store.run(t -> t.range(range("k", "l"), 9, Order.ASCENDING));
    assertThat(pairs)
        .map(pair -> Versionstamp.complete(Arrays.copyOfRange(pair.getKey(), 1, 11)))
        .isEqualTo(stamps);
  }

  @Test
  void ownVersionstampsCannotBeRead() {
    try (KeyValueTransaction transaction = store.begin()) {
      transaction.setStampedKey(bytes("k0123456789"), 1, bytes("v"));
      assertThatThrownBy(() -> transaction.range(range("k", "l"), 9, Order.ASCENDING))
          .isInstanceOf(SqlError.class);
    }
  }

  @Test
  void sizeLimitsAreExactAndFinal() {
    write(store, t -> t.set(new byte[10_000], new byte[100_000]));
    assertTooLarge(t -> t.set(new byte[10_001], new byte[1]));
    assertTooLarge(t -> t.set(bytes("a"), new byte[100_001]));
    assertTooLarge(
        t -> IntStream.range(0, 101).forEach(i -> t.set(bytes("a" + i), new byte[100_000])));
    assertThat(read("a0")).isNull();
  }

  @Test
  void longKeysThatDifferAtTheEndStayApartAndInOrder() {
    byte[] noise = new byte[KeyValueStore.MAX_KEY_BYTES];
    new Random(3).nextBytes(noise);
    noise[0] = 1;
    TreeSet<byte[]> sorted = new TreeSet<>(Arrays::compareUnsigned);
    for (int length : List.of(1_999, 2_000, 2_001, 3_000, 10_000)) {
      for (int last : List.of(0, 100, 255)) {
        byte[] key = Arrays.copyOf(noise, length);
        key[length - 1] = (byte) last;
        sorted.add(key);
      }
    }
    List<KeyValue> pairs = sorted.stream().map(key -> new KeyValue(key, key)).toList();
    write(store, t -> sorted.forEach(key -> t.set(key, bytes("replaced"))));
    write(store, t -> sorted.forEach(key -> t.set(key, key)));
    for (int i = 0; i + 3 < pairs.size(); i++) {
      Range three = new Range(pairs.get(i).getKey(), pairs.get(i + 3).getKey());
      assertThat(store.<List<KeyValue>>run(t -> t.range(three, 9, Order.ASCENDING)))
          .isEqualTo(pairs.subList(i, i + 3));
      assertThat(store.<List<KeyValue>>run(t -> t.range(three, 2, Order.DESCENDING)))
          .isEqualTo(pairs.subList(i + 1, i + 3).reversed());
    }
    write(store, t -> t.clear(new Range(pairs.get(1).getKey(), sorted.last())));
    assertThat(store.<List<KeyValue>>run(t -> t.range(range("", "z"), 9, Order.ASCENDING)))
        .containsExactly(pairs.getFirst(), pairs.getLast());
  }

  @Test
  void anOldTransactionCanNeitherReadNorCommit() {
    try (KeyValueTransaction reader = store.begin();
        KeyValueTransaction writer = store.begin()) {
      reader.get(bytes("a"));
      writer.get(bytes("a"));
      writer.set(bytes("a"), bytes("1"));
      letTimePass(KeyValueStore.MAX_TRANSACTION_AGE.plusSeconds(2));
      assertFails(() -> reader.get(bytes("b")), Reason.TOO_OLD);
      assertFails(writer::commit, Reason.TOO_OLD);
    }
  }

  @Test
  void concurrentIncrementsLoseNone() {
    try (ExecutorService threads = Executors.newFixedThreadPool(6)) {
      for (int i = 0; i < 120; i++) {
        KeyValueStore client = i % 2 == 0 ? store : other;
        threads.execute(() -> write(client, KeyValueStoreContract::increment));
      }
    }
    assertThat(read("n")).containsExactly(120);
  }

  private static void increment(KeyValueTransaction transaction) {
    byte[] old = transaction.get(bytes("n"));
    transaction.set(bytes("n"), new byte[] {(byte) (old == null ? 1 : old[0] + 1)});
  }

  private boolean conflicts(Consumer<KeyValueTransaction> reads, String writtenMeanwhile) {
    try (KeyValueTransaction transaction = store.begin()) {
      transaction.readVersion();
      reads.accept(transaction);
      transaction.set(bytes("z"), bytes("1"));
      write(other, t -> t.set(bytes(writtenMeanwhile), bytes("new")));
      transaction.commit();
      return false;
    } catch (RetryableFailure failure) {
      assertThat(failure.reason()).isEqualTo(Reason.CONFLICT);
      return true;
    }
  }

  private void assertTooLarge(Consumer<KeyValueTransaction> body) {
    assertThatThrownBy(() -> write(store, body))
        .isInstanceOfSatisfying(
            SqlError.class, e -> assertThat(e.state()).isEqualTo(SqlState.PROGRAM_LIMIT_EXCEEDED));
  }

  private static void assertFails(Runnable call, Reason reason) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(
            RetryableFailure.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }

  protected byte[] read(String key) {
    return store.run(transaction -> Optional.ofNullable(transaction.get(bytes(key)))).orElse(null);
  }

  protected static void write(KeyValueStore client, Consumer<KeyValueTransaction> body) {
    client.run(
        transaction -> {
          body.accept(transaction);
          return true;
        });
  }

  protected static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  private static Range range(String begin, String end) {
    return new Range(bytes(begin), bytes(end));
  }
}
