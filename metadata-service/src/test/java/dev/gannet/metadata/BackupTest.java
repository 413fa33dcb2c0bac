package dev.gannet.metadata;

import static dev.gannet.metadata.MetadataFixture.change;
import static dev.gannet.metadata.MetadataFixture.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.backup.Archive;
import dev.gannet.metadata.backup.Backup;
import dev.gannet.metadata.backup.BackupIndex;
import dev.gannet.metadata.backup.Restore;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.Blobs;
import dev.gannet.metadata.layout.ClusterIdentity;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.testing.MetadataBackend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BackupTest extends StoredTables {
  private ObjectStore place;
  private KeyValueStore newStore;
  private ObjectStore newObjects;

  @BeforeEach
  void openPlaces() {
    place = objects("backup");
    newStore = sqlite("new-metadata");
    newObjects = objects("new-objects");
  }

  private Backup.Result backUp(int keep, boolean verify, Executor threads) {
    return service.backUp(place, new Backup.Options(keep, verify, threads, () -> {}));
  }

  private Backup.Result backUp() {
    return backUp(Integer.MAX_VALUE, false, Runnable::run);
  }

  private Backup.Result restore(long number) {
    Archive archive = Archive.open(place);
    return Restore.run(archive, archive.index(number), newStore, newObjects, Runnable::run);
  }

  private void damage(String file) throws IOException {
    Path path = directory.resolve(file);
    byte[] bytes = Files.readAllBytes(path);
    bytes[0] ^= 1;
    Files.write(path, bytes);
  }

  @ParameterizedTest
  @EnumSource(MetadataBackend.class)
  void aRestoredClusterHasTheHistoryAndCarriesOn(MetadataBackend backend) {
    newStore = closedLater(MetadataLocation.parse(backend.newStore(directory)).open());
    insert("one");
    Instant first = now;
    deleteAll();
    insert("two");
    Instant second = now;
    backUp();
    restore(1);
    MetadataService original = service;
    objects = newObjects;
    service = process(newStore, newObjects);
    assertThat(service.clusterId())
        .endsWith("/2")
        .doesNotStartWith(original.clusterId().substring(0, 36));
    insert("three");
    collect();
    assertThat(words(service, objects)).containsExactly("two", "three");
    assertThat(wordsAt(first, service, objects)).containsExactly("one");
    pass(Duration.ofMinutes(1));
    assertThat(wordsAt(second, service, objects)).containsExactly("two");
    assertThat(wordsAt(now, service, objects)).containsExactly("two", "three");
    pass(Duration.ofDays(8));
    assertThat(collect().objects()).isEqualTo(1);
    assertThat(words(process(newStore, newObjects), objects)).containsExactly("two", "three");
  }

  @Test
  void theNextBackupCopiesOnlyWhatIsNew() {
    change(
        service,
        transaction ->
            IntStream.range(0, 4_000)
                .forEach(i -> MetadataFixture.createTable(transaction, "t" + i)));
    insert("one");
    BackupIndex first = backUp().index();
    insert("two");
    Backup.Result second = backUp();
    assertThat(second.totals().copiedBytes()).isEqualTo(3);
    assertThat(second.index().pairs()).containsAnyElementsOf(first.pairs());
    restore(1);
    assertThat(words(process(newStore, newObjects), newObjects)).containsExactly("one");
  }

  @Test
  void clientsCarryOnDuringABackupAndTheCollectorDoesNot() {
    insert("before");
    backUp(
        1,
        false,
        copy -> {
          deleteAll();
          insert("during");
          pass(Duration.ofDays(8));
          assertThat(failure(SqlState.OBJECT_IN_USE, this::collect))
              .hasMessage("a backup is running");
          copy.run();
        });
    assertThat(collect().objects()).isEqualTo(1);
    restore(1);
    assertThat(words(process(newStore, newObjects), newObjects)).containsExactly("before");
  }

  @Test
  void oldBackupsGoWithWhatOnlyTheyHold() {
    insert("one");
    backUp();
    deleteAll();
    String kept = insert("two");
    pass(Duration.ofDays(8));
    collect();
    backUp();
    backUp(2, false, Runnable::run);
    assertThat(Archive.open(place).numbers()).containsExactly(2L, 3L);
    assertThat(Blobs.sizes(place, "objects/")).containsOnlyKeys("objects/" + kept);
    restore(2);
    assertThat(words(process(newStore, newObjects), newObjects)).containsExactly("two");
  }

  @Test
  void aDamagedFileIsNotBackedUp() throws IOException {
    String file = insert("one");
    damage("objects/" + file);
    assertThat(failure(SqlState.DATA_CORRUPTED, this::backUp)).hasMessageContaining(file);
    assertThat(Archive.open(place).numbers()).isEmpty();
    assertThat(Blobs.sizes(place, "objects/")).isEmpty();
  }

  @Test
  void nothingStartsOnAnUnfinishedRestoreAndRunningItAgainFinishesIt() throws IOException {
    insert("one");
    String file = insert("two");
    String chunk = backUp().index().pairs().getFirst();
    for (String key : List.of("objects/" + file, chunk)) {
      damage("backup/" + key);
      assertThat(failure(SqlState.DATA_CORRUPTED, () -> restore(1))).hasMessageContaining(key);
      assertThat(
              failure(
                  SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, () -> process(newStore, newObjects)))
          .hasMessageContaining("has not finished");
      damage("backup/" + key);
    }
    assertThat(restore(1).totals().copiedObjects()).isZero();
    assertThat(words(process(newStore, newObjects), newObjects)).containsExactly("one", "two");
  }

  @Test
  void verifyingReplacesADamagedCopy() throws IOException {
    String file = insert("one");
    backUp();
    damage("backup/objects/" + file);
    assertThat(backUp(9, true, Runnable::run).totals().copiedObjects()).isEqualTo(1);
    restore(1);
    assertThat(words(process(newStore, newObjects), newObjects)).containsExactly("one");
  }

  @Test
  void nothingIsOverwrittenOrMixed() {
    insert("one");
    backUp();
    restore(1);
    MetadataService restored = process(newStore, newObjects);
    Backup.Options options = new Backup.Options(1, false, Runnable::run, () -> {});
    assertRefused(() -> restore(1), "metadata store to restore into is not empty");
    assertRefused(() -> restored.backUp(place, options), "another cluster");
    assertRefused(() -> service.backUp(objects, options), "neither empty nor a backup");
    failure(SqlState.CONFIG_FILE_ERROR, () -> process(newStore, objects));
    newStore = sqlite("third");
    assertRefused(() -> restore(1), "object store to restore into is not empty");
    assertThat(ClusterIdentity.exists(newStore)).isFalse();
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    backUp();
    Path marker = directory.resolve("backup/gannet-backup");
    Files.writeString(marker, "2" + Files.readString(marker).substring(1));
    assertRefused(this::backUp, "newer version");
    assertRefused(() -> restore(1), "newer version");
  }

  private static void assertRefused(Runnable call, String why) {
    assertThat(failure(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, call)).hasMessageContaining(why);
  }
}
