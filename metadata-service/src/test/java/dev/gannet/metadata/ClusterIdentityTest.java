package dev.gannet.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.jdbc.JdbcKeyValueStore;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.objectstore.DirectoryObjectStore;
import dev.gannet.objectstore.ObjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClusterIdentityTest extends MetadataFixture {
  private void start(String file, String bucket) {
    start(new MetadataLocation.Sqlite(directory.resolve(file)), bucket);
  }

  private void start(MetadataLocation metadata, String bucket) {
    try (KeyValueStore keys = metadata.open();
        ObjectStore blobs = new DirectoryObjectStore(directory.resolve(bucket));
        MetadataService started = MetadataService.open(keys, blobs, InstantSource.system())) {
      assertThat(commit(started, MetadataFixture::relations)).isEmpty();
    }
  }

  @Test
  void storesOfDifferentClustersDoNotStartAndStayAsTheyWere() {
    failure(SqlState.CONFIG_FILE_ERROR, () -> start("second.db", "objects"));
    failure(SqlState.CONFIG_FILE_ERROR, () -> start(location, "second"));
    start("second.db", "second");
    failure(SqlState.CONFIG_FILE_ERROR, () -> start(location, "second"));
    start(location, "objects");
  }

  @Test
  void aNewerFormatInEitherStoreDoesNotStart() throws IOException {
    Path marker = directory.resolve("objects/gannet-cluster");
    String current = Files.readString(marker);
    Files.writeString(marker, "2 anything");
    failure(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, () -> start(location, "objects"));
    Files.writeString(marker, current);
    try (KeyValueTransaction transaction = store.begin()) {
      transaction.set(KeySpace.CLUSTER.key(), Tuple.from(2).pack());
      transaction.commit();
    }
    failure(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, () -> start(location, "objects"));
  }

  @Test
  void aFirstStartThatStoppedHalfwayIsFinishedByTheNext() {
    try (WatchedStore keys = new WatchedStore(JdbcKeyValueStore.sqlite(directory.resolve("b.db")));
        ObjectStore blobs = new DirectoryObjectStore(directory.resolve("b"))) {
      keys.faults.add(
          real -> {
            real.commit();
            throw SqlError.of(SqlState.ADMIN_SHUTDOWN, "stopped");
          });
      failure(
          SqlState.ADMIN_SHUTDOWN, () -> MetadataService.open(keys, blobs, InstantSource.system()));
    }
    start("b.db", "b");
  }

  @Test
  void severalFirstStartsAgree() {
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      IntStream.range(0, 4)
          .mapToObj(_ -> CompletableFuture.runAsync(() -> start("c.db", "c"), threads))
          .toList()
          .forEach(CompletableFuture::join);
    }
  }
}
