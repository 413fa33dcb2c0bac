package dev.gannet.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.ColumnStatistics;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TableLogTest extends MetadataFixture {
  private Table table;

  @BeforeEach
  void create() {
    table = commit(service, t -> createTable(t, "t"));
  }

  @Test
  void aSnapshotStaysUntilRefreshedAndShowsOwnFilesLast() {
    try (Transaction transaction = service.begin()) {
      transaction.append(table, files("own"));
      change(service, t -> t.append(table, files("theirs")));
      change(service, t -> assertThat(locations(t, table)).containsExactly("theirs"));
      assertThat(locations(transaction, table)).containsExactly("own");
      transaction.refreshSnapshot();
      assertThat(locations(transaction, table)).containsExactly("theirs", "own");
      assertThat(transaction.contents(table).uncommitted()).isTrue();
      transaction.commit();
    }
    assertThat(committedLocations(table)).containsExactly("theirs", "own");
  }

  @Test
  void anAppendFailsWholeIfOneOfItsTablesIsGone() {
    Table doomed = commit(service, t -> createTable(t, "doomed"));
    try (Transaction transaction = service.begin()) {
      transaction.append(table, files("a"));
      transaction.append(doomed, files("b"));
      change(other, t -> t.drop(List.of(doomed), false, false, PATH));
      change(other, t -> createTable(t, "doomed"));
      failure(SqlState.UNDEFINED_TABLE, transaction::commit);
    }
    assertThat(committedLocations(table)).isEmpty();
  }

  @Test
  void anAppendFailsIfItsDatabaseIsDroppedDuringTheCommit() {
    try (Transaction transaction = service.begin()) {
      transaction.append(table, files("a"));
      store.faults.add(
          real -> {
            change(other, t -> t.drop(List.of(database(t)), false, false, PATH));
            return real.commit();
          });
      failure(SqlState.UNDEFINED_TABLE, transaction::commit);
    }
  }

  @Test
  void anAppendConflictsWithNeitherAppendsNorOtherDdl() {
    try (Transaction transaction = service.begin()) {
      transaction.append(table, files("second"));
      store.faults.add(
          real -> {
            change(other, t -> t.append(table, files("first")));
            change(other, t -> createTable(t, "u"));
            return real.commit();
          });
      store.faults.add(
          _ -> {
            throw new AssertionError("the commit was retried");
          });
      transaction.commit();
    }
    assertThat(committedLocations(table)).containsExactly("first", "second");
  }

  @Test
  void concurrentAppendsAllLandWithDistinctIds() {
    try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
      for (int i = 0; i < 200; i++) {
        MetadataService through = i % 2 == 0 ? service : other;
        List<DataFile> file = files("f" + i);
        threads.execute(() -> change(through, t -> t.append(table, file)));
      }
    }
    List<StoredFile> files = commit(service, t -> t.contents(table)).files();
    assertThat(files).hasSize(200).map(StoredFile::id).doesNotHaveDuplicates();
    restart();
    assertThat(commit(service, t -> t.contents(table)).files()).isEqualTo(files);
  }

  @Test
  void readingDoesNotGrowWithHistory() {
    List<String> expected = IntStream.range(0, 600).mapToObj(i -> "f" + i).toList();
    try (Transaction old = other.begin()) {
      for (String location : expected) {
        change(service, t -> t.append(table, files(location)));
        if (location.equals("f99")) {
          assertThat(relations(old)).containsExactly("t");
        }
      }
      assertThat(committedLocations(table)).isEqualTo(expected);
      assertThat(locations(old, table)).isEqualTo(expected.subList(0, 100));
    }
    restart();
    change(service, t -> assertThat(locations(t, table)).isEqualTo(expected));
    assertThat(store.pairsRead.getAndSet(0)).isLessThan(80);
    change(service, t -> assertThat(locations(t, table)).isEqualTo(expected));
    assertThat(store.pairsRead).hasValue(0);
  }

  @Test
  void smallCommitsDoNotRewriteALargeListOfFiles() {
    change(service, t -> t.append(table, files("x".repeat(200_000))));
    for (int i = 0; i < 300; i++) {
      change(service, t -> t.append(table, files("small")));
    }
    assertThat(objects.list("manifests/", "", 10).join())
        .as("the change, and its first checkpoint")
        .hasSize(2);
  }

  @Test
  void aChangeLargerThanAKeyValueTransactionGoesInAManifest() throws IOException {
    String padding = "x".repeat(1_000);
    List<DataFile> many =
        files(IntStream.range(0, 11_000).mapToObj(i -> padding + i).toArray(String[]::new));
    change(service, t -> t.append(table, many));
    assertThat(commit(other, t -> t.contents(table)).files()).map(StoredFile::data).isEqualTo(many);

    Path manifest =
        directory
            .resolve("objects")
            .resolve(objects.list("manifests/", "", 1).join().getFirst().key());
    byte[] bytes = Files.readAllBytes(manifest);
    bytes[500] ^= 1;
    Files.write(manifest, bytes);
    restart();
    failure(SqlState.DATA_CORRUPTED, () -> committedLocations(table));
  }

  @Test
  void statisticsOfEveryRepresentationSurvive() {
    List<Object> values =
        List.of(
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            -0.0,
            Double.NaN,
            Bytes.wrap(new byte[] {0, -1, 0}),
            Bytes.of(""),
            Numeric.of(new BigDecimal("-1e700").setScale(3)),
            Numeric.NAN,
            Numeric.MINUS_INFINITY,
            Interval.MINUS_INFINITY);
    Map<Integer, ColumnStatistics> statistics = new HashMap<>();
    for (Object value : values) {
      statistics.put(
          statistics.size(),
          new ColumnStatistics(new ColumnBounds(5, 1, value, null), 40, Bytes.of("\0sketch")));
    }
    DataFile file =
        new DataFile("f", DataFile.Format.PARQUET, 3, 1L << 40, -1, List.of(2, 3), statistics);
    change(service, t -> t.append(table, List.of(file)));
    assertThat(commit(other, t -> t.contents(table)).files())
        .map(StoredFile::data)
        .containsExactly(file);
  }

  @Test
  void writePrefixesNeverOverlap() {
    List<String> prefixes = new ArrayList<>();
    for (MetadataService through : List.of(service, other, service)) {
      change(through, t -> IntStream.range(0, 12).forEach(_ -> prefixes.add(t.writePrefix(table))));
    }
    for (String prefix : prefixes) {
      assertThat(prefixes).filteredOn(each -> each.startsWith(prefix)).hasSize(1);
    }
  }
}
