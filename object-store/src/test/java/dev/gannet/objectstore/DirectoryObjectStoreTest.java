package dev.gannet.objectstore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectoryObjectStoreTest {
  @TempDir Path directory;
  private Path root;
  private ObjectStore store;

  @BeforeEach
  void open() {
    root = directory.resolve("new/store");
    store = new DirectoryObjectStore(root);
  }

  @AfterEach
  void close() {
    store.close();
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
  void neverReplacesAnObject() throws IOException {
    put("k", "first").join();
    assertThat(state(put("k", "second"))).isEqualTo(SqlState.DUPLICATE_FILE);
    assertThat(store.readAll("k").join().orElseThrow()).asString(UTF_8).isEqualTo("first");
    assertThat(stagedFiles()).isEmpty();
  }

  @Test
  void anAbortedUploadLeavesNothing() throws IOException {
    Upload upload = store.create("k");
    upload.append(new byte[10]).join();
    upload.abort();
    assertThat(state(upload.finish())).isEqualTo(SqlState.IO_ERROR);
    assertThat(keys("", "", 10)).isEmpty();
    assertThat(stagedFiles()).isEmpty();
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
  void openingDeletesOnlyTheUploadsOfDeadOwners() throws IOException {
    Upload live = store.create("k");
    live.append(new byte[1]).join();
    Files.createFile(root.resolve(".uploads/dead"));
    Path abandoned = Files.createFile(root.resolve(".uploads/dead.1"));
    new DirectoryObjectStore(root).close();
    assertThat(abandoned).doesNotExist();
    assertThat(root.resolve(".uploads/dead")).doesNotExist();
    live.finish().join();
    assertThat(keys("", "", 10)).containsExactly("k");
  }

  @Test
  void aFullDiskHasItsOwnCode() {
    SqlError error =
        StorageErrors.of("write object", "k", new IOException("No space left on device"));
    assertThat(error.state()).isEqualTo(SqlState.DISK_FULL);
    assertThat(error).hasMessage("could not write object \"k\": No space left on device");
  }

  private CompletableFuture<Void> put(String key, String text) {
    Upload upload = store.create(key);
    return upload.append(text.getBytes(UTF_8)).thenCompose(_ -> upload.finish());
  }

  private List<String> keys(String prefix, String after, int limit) {
    return store.list(prefix, after, limit).join().stream().map(ObjectStore.Entry::key).toList();
  }

  private List<Path> stagedFiles() throws IOException {
    try (Stream<Path> files = Files.list(root.resolve(".uploads"))) {
      return files.filter(file -> file.toString().matches(".*\\.\\d+")).toList();
    }
  }

  private static SqlState state(CompletableFuture<?> future) {
    return SqlError.from(catchThrowable(future::join)).state();
  }
}
