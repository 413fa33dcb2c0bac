package dev.gannet.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.jdbc.JdbcKeyValueStore;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.objectstore.DirectoryObjectStore;
import dev.gannet.objectstore.ObjectStore;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EpochTest {
  @TempDir Path directory;
  private Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private KeyValueStore store;
  private ObjectStore objects;
  private MetadataService watcher;
  private MetadataService sleeper;

  @BeforeEach
  void open() {
    store = JdbcKeyValueStore.sqlite(directory.resolve("metadata"));
    objects = new DirectoryObjectStore(directory.resolve("objects"));
    watcher = MetadataService.openUnattended(store, objects, () -> now);
    sleeper = MetadataService.openUnattended(store, objects, () -> Instant.EPOCH);
  }

  @AfterEach
  void close() {
    watcher.close();
    sleeper.close();
    store.close();
    objects.close();
  }

  private void watchFor(int seconds, Runnable meanwhile) {
    for (int i = 0; i < seconds; i++) {
      now = now.plusSeconds(1);
      watcher.beat();
      meanwhile.run();
    }
  }

  @Test
  void anEpochThatBeatsLivesWhateverItsClockSays() {
    long epoch = sleeper.epoch();
    watchFor(20, sleeper::beat);
    now = now.plus(Duration.ofDays(1));
    watchFor(1, () -> {});
    now = now.plus(Duration.ofDays(1));
    watchFor(1, () -> {});
    assertThat(watcher.liveEpochs()).containsExactly(watcher.epoch(), epoch);
  }

  @Test
  void aCleanStopEndsTheEpoch() {
    sleeper.close();
    assertThat(watcher.liveEpochs()).containsExactly(watcher.epoch());
  }

  @Test
  void aFencedProcessFailsItsOldTransactionsAndCarriesOn() {
    long epoch = sleeper.epoch();
    try (Transaction old = sleeper.begin()) {
      MetadataFixture.createTable(old, "lost");
      watchFor(20, () -> {});
      MetadataFixture.failure(SqlState.SERIALIZATION_FAILURE, old::commit);
    }
    MetadataFixture.commit(
        sleeper, transaction -> MetadataFixture.createTable(transaction, "kept"));
    assertThat(sleeper.epoch()).isGreaterThan(epoch);
    assertThat(watcher.liveEpochs()).containsExactly(watcher.epoch(), sleeper.epoch());
    assertThat(MetadataFixture.commit(watcher, MetadataFixture::relations)).containsExactly("kept");
  }
}
