package dev.gannet.deploy.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.deploy.testing.GannetProcess;
import dev.gannet.deploy.testing.TestServer;
import dev.gannet.objectstore.StoreLocation;
import dev.gannet.testing.Endpoint;
import dev.gannet.testing.MetadataBackend;
import dev.gannet.testing.Minio;
import dev.gannet.testing.Postgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoresTest {
  private static final String LOAD =
      "CREATE TABLE t (n bigint); INSERT INTO t SELECT * FROM generate_series(1, 100000)";
  private static final long SUM = 5_000_050_000L;

  @TempDir Path data;

  private static long sum(Endpoint server) throws SQLException {
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT sum(n) FROM t")) {
      rows.next();
      return rows.getLong(1);
    }
  }

  @Test
  void aServerOnS3AndPostgresqlNeedsNothingFromItsOwnDisk() throws Exception {
    Minio minio = Minio.shared();
    String[] command = {
      "start",
      "--store",
      "s3://" + minio.newBucket() + "/warehouse",
      "--metadata",
      Postgres.shared().newSchema() + "&password=hush"
    };
    try (GannetProcess first =
        GannetProcess.start(data.resolve("first"), minio.environment(), command)) {
      first.awaitReady().execute(LOAD);
      assertThat(first.printed()).doesNotContain("hush", Minio.SECRET_KEY);
    }
    try (GannetProcess second =
        GannetProcess.start(data.resolve("second"), minio.environment(), command)) {
      assertThat(sum(second.awaitReady())).isEqualTo(SUM);
      second.terminate();
    }
    assertThat(data.resolve("second/cache")).isDirectoryContaining("glob:**.range");
  }

  @Test
  void aRepairedFileIsReadAgainAndASoundOneComesFromTheCache() throws Exception {
    Path file;
    byte[] sound;
    try (TestServer server = startWithCache()) {
      server.endpoint().execute(LOAD);
      try (Stream<Path> files = Files.walk(data.resolve("store"))) {
        file = files.filter(path -> path.toString().endsWith(".parquet")).findFirst().orElseThrow();
      }
      sound = Files.readAllBytes(file);
      byte[] damaged = sound.clone();
      damaged[100] ^= 1;
      Files.write(file, damaged);
      assertThatThrownBy(() -> sum(server.endpoint())).hasMessageContaining("is damaged");
      Files.write(file, sound);
      assertThat(sum(server.endpoint())).isEqualTo(SUM);
    }
    try (TestServer server = startWithCache()) {
      // The footer was still in memory after the repair, so only now does it reach the disk again.
      assertThat(sum(server.endpoint())).isEqualTo(SUM);
    }
    Files.delete(file);
    try (TestServer server = startWithCache()) {
      assertThat(sum(server.endpoint())).isEqualTo(SUM);
    }
  }

  private TestServer startWithCache() {
    return TestServer.start(
        data,
        1,
        new StoreLocation.Directory(data.resolve("store")),
        MetadataBackend.SQLITE.newStore(data));
  }
}
