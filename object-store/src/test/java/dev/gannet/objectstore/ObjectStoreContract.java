package dev.gannet.objectstore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every store must do. A store's test extends this. */
public abstract class ObjectStoreContract {
  protected ObjectStore store;

  /** A new, empty store. */
  protected abstract ObjectStore create();

  /** What unfinished uploads have left behind. */
  protected abstract List<?> leftovers() throws Exception;

  @BeforeEach
  void open() {
    store = create();
  }

  @AfterEach
  void close() {
    if (store != null) {
      store.close();
    }
  }

  @Test
  void anObjectIsInvisibleUntilFinished() {
    Upload upload = store.create("a/b/c");
    upload.append("hello ".getBytes(UTF_8)).join();
    assertThat(store.readAll("a/b/c").join()).isEmpty();
    assertThat(keys("", "", 10)).isEmpty();
    CompletableFuture.allOf(upload.append("world".getBytes(UTF_8)), upload.finish()).join();
    assertThat(store.read("a/b/c", 4, 4).join()).asString(UTF_8).isEqualTo("o wo");
  }

  @Test
  void appendsKeepTheirOrderWithoutWaiting() {
    byte[] bytes = new byte[3_000_000];
    new Random(1).nextBytes(bytes);
    Upload upload = store.create("big");
    List<CompletableFuture<Void>> steps = new ArrayList<>();
    for (int at = 0, size = 1; at < bytes.length; at += size, size *= 3) {
      steps.add(upload.append(Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + size))));
    }
    upload.finish().join();
    assertThat(steps).allMatch(step -> step.join() == null);
    assertThat(Bytes.wrap(store.readAll("big").join().orElseThrow())).isEqualTo(Bytes.wrap(bytes));
  }

  @Test
  void neverReplacesAnObject() throws Exception {
    put("k", "first").join();
    assertThat(state(put("k", "second"))).isEqualTo(SqlState.DUPLICATE_FILE);
    assertThat(store.readAll("k").join().orElseThrow()).asString(UTF_8).isEqualTo("first");
    assertThat(leftovers()).isEmpty();
  }

  @Test
  void anAbortedUploadLeavesNothing() throws Exception {
    Upload upload = store.create("k");
    upload.append(new byte[10]).join();
    upload.abort();
    assertThat(state(upload.finish())).isEqualTo(SqlState.IO_ERROR);
    assertThat(keys("", "", 10)).isEmpty();
    assertThat(leftovers()).isEmpty();
  }

  @Test
  void namesMissingAndShortObjects() {
    put("k", "abc").join();
    assertThat(state(store.read("other", 0, 1))).isEqualTo(SqlState.UNDEFINED_FILE);
    assertThat(state(store.read("k", 2, 2))).isEqualTo(SqlState.DATA_CORRUPTED);
    store.delete("k").join();
    store.delete("k").join();
    assertThat(store.readAll("k").join()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"../x", "a/../../x", "/x", "a//b", "a/", "", ".uploads/x", "a\\b", "a\0"})
  void refusesKeysThatAreNotPlainPaths(String key) {
    assertThat(state(put(key, "x"))).isEqualTo(SqlState.INVALID_NAME);
    assertThat(state(store.readAll(key))).isEqualTo(SqlState.INVALID_NAME);
    assertThat(state(store.delete(key))).isEqualTo(SqlState.INVALID_NAME);
  }

  @Test
  void listsInKeyOrderByPage() {
    List<String> all = List.of("a-1", "a/b-", "a/b/c", "a/b0", "a0", "b/x");
    all.reversed().forEach(key -> put(key, key).join());
    for (int i = 0; i < all.size(); i++) {
      assertThat(keys("", all.get(i), 2))
          .isEqualTo(all.subList(i + 1, Math.min(all.size(), i + 3)));
    }
    assertThat(keys("a/b", "", 10)).containsExactly("a/b-", "a/b/c", "a/b0");
    assertThat(keys("none/", "", 10)).isEmpty();
  }

  @Test
  void emptyObjectsAndRangesAreOrdinary() {
    store.create("empty").finish().join();
    put("k", "abc").join();
    assertThat(store.readAll("empty").join().orElseThrow()).isEmpty();
    assertThat(store.read("empty", 0, 0).join()).isEmpty();
    assertThat(store.read("k", 1, 0).join()).isEmpty();
    assertThat(store.read("k", 3, 0).join()).isEmpty();
    assertThat(state(store.read("k", 4, 0))).isEqualTo(SqlState.DATA_CORRUPTED);
    assertThat(state(store.read("other", 0, 0))).isEqualTo(SqlState.UNDEFINED_FILE);
  }

  @Test
  void aReadPastTheEndFailsAlone() {
    put("k", "abcdef").join();
    var reads =
        List.of(
            store.read("k", 1, 2),
            store.read("k", 4, 9),
            store.read("k", 99, 1),
            store.read("k", -1, 1));
    assertThat(reads.getFirst().join()).asString(UTF_8).isEqualTo("bc");
    assertThat(reads.subList(1, 4)).allMatch(read -> state(read) == SqlState.DATA_CORRUPTED);
  }

  @Test
  void overlappingReadsEachGetTheirOwnBytes() {
    Random random = new Random(2);
    byte[] bytes = new byte[200_000];
    random.nextBytes(bytes);
    put("k", bytes).join();
    IdentityHashMap<CompletableFuture<byte[]>, byte[]> reads = new IdentityHashMap<>();
    for (int i = 0; i < 60; i++) {
      int offset = random.nextInt(bytes.length);
      int length = Math.min(bytes.length - offset, random.nextInt(1 << random.nextInt(18)));
      reads.put(
          store.read("k", offset, length), Arrays.copyOfRange(bytes, offset, offset + length));
    }
    reads.forEach((read, expected) -> assertThat(read.join()).isEqualTo(expected));
  }

  @Test
  void oneOfSeveralRivalsCreatesAnObject() {
    var rivals = IntStream.range(0, 6).mapToObj(i -> put("k", "" + i)).toList();
    var won =
        IntStream.range(0, 6)
            .filter(i -> catchThrowable(rivals.get(i)::join) == null)
            .boxed()
            .toList();
    assertThat(won).hasSize(1);
    assertThat(store.readAll("k").join().orElseThrow())
        .asString(UTF_8)
        .isEqualTo("" + won.getFirst());
  }

  @Test
  void keysMayHoldPunctuation() {
    List<String> all = List.of("a b+c%2F&<>?#", "a=1/x.y");
    all.forEach(key -> put(key, key).join());
    assertThat(keys("a", "", 9)).isEqualTo(all);
    assertThat(keys("a", all.getFirst(), 9)).containsExactly(all.getLast());
    assertThat(keys("a", "b", 9)).isEmpty();
    assertThat(store.list("a=", "", 9).join().getFirst().bytes()).isEqualTo(7);
  }

  protected CompletableFuture<Void> put(String key, String text) {
    return put(key, text.getBytes(UTF_8));
  }

  protected CompletableFuture<Void> put(String key, byte[] bytes) {
    Upload upload = store.create(key);
    return upload.append(bytes).thenCompose(_ -> upload.finish());
  }

  protected List<String> keys(String prefix, String after, int limit) {
    return store.list(prefix, after, limit).join().stream().map(ObjectStore.Entry::key).toList();
  }

  protected static SqlState state(CompletableFuture<?> future) {
    return SqlError.from(catchThrowable(future::join)).state();
  }
}
