package dev.gannet.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.gannet.core.control.CacheReport;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiskTierTest {
  /** With its checksum, a range fills one block. */
  private static final int LENGTH = 4_000;

  private static final long LIMIT = 100 * 4_096;

  @TempDir Path temporary;
  private Path directory;
  private final Source source = new Source();
  private DiskTier tier;

  /** Makes up its objects' bytes, and counts the reads. */
  private static final class Source implements ObjectStore {
    final AtomicInteger reads = new AtomicInteger();
    final AtomicInteger edition = new AtomicInteger();
    volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

    byte[] bytes(String key, long offset, int length) {
      byte[] bytes = new byte[length];
      new Random(Objects.hash(key, offset, edition.get())).nextBytes(bytes);
      return bytes;
    }

    @Override
    public CompletableFuture<byte[]> read(String key, long offset, int length) {
      reads.incrementAndGet();
      byte[] bytes = bytes(key, offset, length);
      return gate.thenApply(_ -> bytes);
    }

    @Override
    public CompletableFuture<Optional<byte[]>> readAll(String key) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Upload create(String key) {
      throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<List<Entry>> list(String prefix, String after, int limit) {
      throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<Void> delete(String key) {
      return gate;
    }

    @Override
    public void close() {}
  }

  @BeforeEach
  void open() {
    directory = temporary.resolve("cache");
    tier = DiskTier.open(source, directory, LIMIT, "cluster").orElseThrow();
  }

  @AfterEach
  void close() {
    tier.close();
  }

  private void restart(long limit, String cluster) {
    tier.close();
    tier = DiskTier.open(source, directory, limit, cluster).orElseThrow();
  }

  /** Reads and checks an object's first ranges, and tells how many came from the source. */
  private int scan(String key, int ranges) {
    int before = source.reads.get();
    for (long offset = 0; offset < (long) ranges * LENGTH; offset += LENGTH) {
      assertThat(tier.read(key, offset, LENGTH).join())
          .isEqualTo(source.bytes(key, offset, LENGTH));
      tier.written().join();
    }
    return source.reads.get() - before;
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(file -> file.toString().endsWith(".range")).toList();
    }
  }

  @Test
  void rangesOutliveARestartOfTheSameClusterOnly() throws IOException {
    Path notes = Files.writeString(directory.resolve("notes"), "not the cache's");
    assertThat(scan("a", 10)).isEqualTo(10);
    assertThat(scan("a", 5)).isZero();
    assertThat(tier.report()).isEqualTo(new CacheReport.Tier(5, 10, 10 * 4_096, LIMIT));
    restart(LIMIT, "cluster");
    assertThat(scan("a", 10)).isZero();
    source.edition.incrementAndGet();
    restart(LIMIT, "another");
    assertThat(files()).isEmpty();
    assertThat(scan("a", 10)).isEqualTo(10);
    assertThat(notes).exists();
  }

  @Test
  void aHugeScanKeepsToTheLimitAndSparesWhatIsUsedOften() throws IOException {
    for (int i = 0; i < 5; i++) {
      scan("hot", 60);
    }
    scan("huge", 800);
    assertThat(files()).hasSizeBetween(90, 100);
    assertThat(scan("hot", 60)).isLessThan(6);
    restart(LIMIT / 10, "cluster");
    assertThat(files()).hasSizeBetween(1, 10);
    assertThat(tier.read("big", 0, (int) LIMIT).join()).hasSize((int) LIMIT);
    tier.written().join();
    assertThat(files()).allMatch(file -> file.toFile().length() <= 4_096);
  }

  @Test
  void concurrentMissesShareOneFetchAndNoArray() {
    source.gate = new CompletableFuture<>();
    var reads = IntStream.range(0, 8).parallel().mapToObj(_ -> tier.read("a", 0, LENGTH)).toList();
    source.gate.complete(null);
    for (CompletableFuture<byte[]> read : reads) {
      assertThat(read.join()).isEqualTo(source.bytes("a", 0, LENGTH));
      Arrays.fill(read.join(), (byte) 0);
    }
    scan("a", 1);
    assertThat(source.reads).hasValue(1);
  }

  @Test
  void aFailureIsNotKept() {
    source.gate = CompletableFuture.failedFuture(SqlError.of(SqlState.IO_ERROR, "down"));
    assertThatThrownBy(tier.read("a", 0, LENGTH)::join).hasMessageContaining("down");
    source.gate = CompletableFuture.completedFuture(null);
    assertThat(scan("a", 1)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"flipped", "cut", "swapped", "deleted"})
  void aDamagedFileIsFetchedAgain(String damage) throws IOException {
    scan("a", 2);
    Path file = files().getFirst();
    byte[] bytes = Files.readAllBytes(file);
    bytes[17] ^= 1;
    switch (damage) {
      case "flipped" -> Files.write(file, bytes);
      case "cut" -> Files.write(file, Arrays.copyOf(bytes, 9));
      case "swapped" -> Files.write(file, Files.readAllBytes(files().getLast()));
      default -> Files.delete(file);
    }
    assertThat(scan("a", 2)).isEqualTo(1);
    assertThat(scan("a", 2)).isZero();
  }

  @Test
  void aDiskThatTakesNothingFailsNoReadAndIsUsedOnceItDoes() throws IOException {
    scan("a", 3);
    MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    Files.createFile(directory);
    assertThat(scan("a", 3) + scan("a", 3)).isEqualTo(6);
    assertThat(tier.report().bytes()).isZero();
    assertThat(DiskTier.open(source, directory, LIMIT, "cluster")).isEmpty();
    Files.delete(directory);
    assertThat(scan("a", 3) + scan("a", 3)).isEqualTo(3);
  }

  @Test
  void aDirectoryServesOneTierAtATime() {
    assertThat(DiskTier.open(source, directory, LIMIT, "cluster")).isEmpty();
  }

  @Test
  void forgettingCoversWhatIsOnDiskAndWhatIsOnItsWay() {
    scan("a", 2);
    scan("b", 2);
    source.gate = new CompletableFuture<>();
    CompletableFuture<byte[]> late = tier.read("a", 2 * LENGTH, LENGTH);
    tier.forget("a");
    source.gate.complete(null);
    late.join();
    restart(LIMIT, "cluster");
    assertThat(scan("b", 2)).isZero();
    source.edition.incrementAndGet();
    assertThat(scan("a", 3)).isEqualTo(3);
    tier.delete("a").join();
    assertThat(scan("a", 3)).isEqualTo(3);
  }
}
