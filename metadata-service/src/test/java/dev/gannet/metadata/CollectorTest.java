package dev.gannet.metadata;

import static dev.gannet.metadata.MetadataFixture.change;
import static dev.gannet.metadata.MetadataFixture.commit;
import static dev.gannet.metadata.MetadataFixture.failure;
import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.KeyValue;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.collect.Collector;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.Pages;
import dev.gannet.metadata.layout.Blobs;
import dev.gannet.metadata.layout.KeySpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What the simulation leaves out: defaults, foreign objects, damage, schedules and sessions'
 * leftovers.
 */
class CollectorTest extends StoredTables {
  private static final byte[] BYTE = new byte[1];

  @Test
  void historyIsKeptForSevenDays() {
    String file = insert("old");
    Instant before = now;
    deleteAll();
    pass(Duration.ofDays(7).minusMinutes(1));
    assertThat(collect().objects()).isZero();
    assertThat(wordsAt(before, service, objects)).containsExactly("old");
    pass(Duration.ofMinutes(2));
    failure(SqlState.SNAPSHOT_TOO_OLD, () -> wordsAt(before, service, objects));
    assertThat(keys("data/")).containsExactly(file);
    assertThat(collect()).isEqualTo(new Collector.Freed(1, 3));
  }

  @Test
  void raisingRetentionBringsNothingBack() {
    insert("old");
    Instant before = now;
    deleteAll();
    pass(Duration.ofDays(8));
    collect();
    change(
        service,
        transaction ->
            transaction.replace(
                table, table.edit().options(Map.of("retention", "30 days")).build()));
    failure(SqlState.SNAPSHOT_TOO_OLD, () -> wordsAt(before, service, objects));
  }

  @Test
  void onlyObjectsThatGannetNamedAreDeleted() {
    MetadataService gone = process(store, objects);
    long dead = gone.epoch();
    gone.close();
    List<String> kept =
        List.of(
            "data/readme",
            "data/1/1000-1-0",
            "data/1/x-1-0",
            "manifests/1000-1",
            "notes/" + dead + "-1",
            "checkpoints/" + service.epoch() + "-1/0");
    List<String> garbage =
        List.of(
            "data/1/" + dead + "-1-0",
            "manifests/" + dead + "-2",
            "checkpoints/" + dead + "-7/stage/0");
    Stream.concat(kept.stream(), garbage.stream()).forEach(key -> Blobs.write(objects, key, BYTE));
    collect();
    assertThat(keys("")).containsAll(kept).doesNotContainAnyElementsOf(garbage);
  }

  @Test
  void aDamagedManifestStopsAllDeletionUntilItsTableIsGone() throws IOException {
    change(
        service,
        transaction ->
            IntStream.range(0, 2_000)
                .forEach(
                    i ->
                        transaction.append(
                            table, MetadataFixture.files("elsewhere/a-long-name-" + i))));
    String orphan = "data/1/" + service.epoch() + "-1-0";
    Blobs.write(objects, orphan, BYTE);
    Path manifest = directory.resolve("objects").resolve(keys("manifests/").iterator().next());
    Files.write(manifest, new byte[(int) Files.size(manifest)]);
    assertThat(failure(SqlState.DATA_CORRUPTED, this::collect))
        .hasMessageContaining(manifest.getFileName().toString());
    assertThat(keys("data/")).containsExactly(orphan);
    change(service, transaction -> transaction.drop(List.of(table), false, false, List.of()));
    pass(Duration.ofDays(8));
    assertThat(collect().objects()).isEqualTo(2);
  }

  @Test
  void nothingIsDeletedFromAnObjectStoreThatWasSwapped() throws IOException {
    String orphan = "data/1/" + service.epoch() + "-1-0";
    Blobs.write(objects, orphan, BYTE);
    Files.writeString(directory.resolve("objects/gannet-cluster"), "1 " + new UUID(1, 2));
    failure(SqlState.CONFIG_FILE_ERROR, this::collect);
    assertThat(keys("data/")).containsExactly(orphan);
  }

  @Test
  void anOldCopyOfTheMetadataStoreIsRefused() {
    List<KeyValue> copy =
        Pages.of(store, new com.apple.foundationdb.Range(new byte[0], new byte[] {(byte) 0xff}))
            .toList();
    process(store, objects);
    KeyValueStore old = sqlite("copy");
    old.run(
        transaction -> {
          copy.forEach(pair -> transaction.set(pair.getKey(), pair.getValue()));
          return copy;
        });
    assertThat(failure(SqlState.CONFIG_FILE_ERROR, () -> process(old, objects)))
        .hasMessage("the metadata store is older than the object store");
  }

  @Test
  void automaticPassesAreSpacedOutAcrossProcesses() {
    MetadataService other = process(store, objects);
    other.collector().collectIfDue(() -> {});
    Blobs.write(objects, "data/1/" + service.epoch() + "-1-0", BYTE);
    service.collector().collectIfDue(() -> {});
    assertThat(keys("data/")).hasSize(1);
    pass(Collector.INTERVAL);
    service.collector().collectIfDue(() -> {});
    assertThat(keys("data/")).isEmpty();
  }

  @Test
  void aDeadSessionsTemporaryTablesGoWithoutRetention() {
    MetadataService gone = process(store, objects);
    table =
        commit(
            gone,
            transaction -> {
              Schema schema =
                  transaction.create(
                      new Schema(
                          transaction.newOid(),
                          MetadataFixture.database(transaction).oid(),
                          "pg_temp_1",
                          10,
                          gone.epoch()));
              return transaction.create(
                  Table.of(
                          transaction.newOid(),
                          schema.oid(),
                          "scratch",
                          10,
                          MetadataFixture.COLUMNS,
                          transaction.newStorage())
                      .edit()
                      .persistence(Table.Persistence.TEMPORARY)
                      .build());
            });
    insert("temporary");
    collect();
    assertThat(words(service, objects)).containsExactly("temporary");
    gone.close();
    collect();
    collect();
    assertThat(keys("data/")).isEmpty();
  }

  @Test
  void aDroppedSequencesCounterIsKeptAsLongAsItCanBeUndropped() {
    Sequence sequence =
        commit(
            service,
            transaction ->
                transaction.create(
                    new Sequence(
                        transaction.newOid(),
                        table.schema(),
                        "s",
                        10,
                        new Sequence.Steps(SqlType.INT8, 1, 1, 1, 100, 1, false),
                        transaction.newStorage(),
                        1,
                        null,
                        false)));
    change(
        service,
        transaction -> {
          transaction.sequences().next(sequence, 1);
          transaction.drop(List.of(sequence), false, false, List.of());
        });
    collect();
    assertThat(Pages.of(store, KeySpace.SEQUENCE.range())).hasSize(1);
    pass(Duration.ofDays(8));
    collect();
    assertThat(Pages.of(store, KeySpace.SEQUENCE.range())).isEmpty();
  }

  @Test
  void aTimeResolvesToTheLastCommitBeforeTheFirstLaterOne() {
    Instant start = now;
    Random random = new Random(5);
    List<Integer> seconds =
        IntStream.range(0, 60).mapToObj(i -> 10 + 3 * i - random.nextInt(8)).toList();
    for (int second : seconds) {
      now = start.plusSeconds(second - 1);
      insert("word");
    }
    for (int second = 1; second < 185; second += 3) {
      int limit = second;
      assertThat(wordsAt(start.plusSeconds(second), service, objects))
          .hasSize((int) seconds.stream().takeWhile(each -> each <= limit).count());
    }
  }
}
