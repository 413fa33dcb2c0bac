package dev.gannet.metadata.fdb;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueStoreContract;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import dev.gannet.testing.FoundationDb;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FdbStoreTest extends KeyValueStoreContract {
  private Path clusterFile;
  private volatile Instant now = Instant.EPOCH;

  @Override
  protected KeyValueStore connect() {
    if (clusterFile == null) {
      clusterFile = FoundationDb.shared().emptied();
    }
    return new FdbKeyValueStore(clusterFile, () -> now);
  }

  @Override
  protected void letTimePass(Duration time) {
    now = now.plus(time);
  }

  @Test
  void aClusterThatIsDownTimesOut(@TempDir Path directory) throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"))) {
      Path file =
          Files.writeString(
              directory.resolve("cluster"), "down:test@127.0.0.1:" + silent.getLocalPort());
      try (KeyValueStore down = new FdbKeyValueStore(file, InstantSource.system());
          KeyValueTransaction reader = down.begin();
          KeyValueTransaction writer = down.begin()) {
        writer.set(bytes("a"), bytes("1"));
        assertThatThrownBy(writer::commit)
            .hasFieldOrPropertyWithValue("reason", RetryableFailure.Reason.UNKNOWN_OUTCOME);
        assertThatThrownBy(reader::readVersion)
            .hasFieldOrPropertyWithValue("reason", RetryableFailure.Reason.UNAVAILABLE);
      }
    }
  }
}
