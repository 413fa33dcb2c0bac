package dev.gannet.deploy.endtoend;

import static dev.gannet.deploy.endtoend.Answers.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.deploy.testing.GannetProcess;
import dev.gannet.deploy.testing.TestServer;
import dev.gannet.testing.Endpoint;
import dev.gannet.testing.MetadataBackend;
import dev.gannet.testing.Minio;
import dev.gannet.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BackupCommandTest {
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "FOUNDATIONDB"})
  void aServingWarehouseMovesFromALaptopToS3(MetadataBackend backend) throws Exception {
    Minio minio = Minio.shared();
    String metadata = backend.newStore(directory);
    String store = "s3://" + minio.newBucket() + "/moved";
    String backups = directory.resolve("backups").toString();
    Path laptop = directory.resolve("laptop");
    String loaded;
    try (TestServer server = TestServer.start(laptop, 1)) {
      Endpoint source = server.endpoint();
      source.execute(
          "CREATE TABLE accounts (id serial PRIMARY KEY, balance integer); CREATE TABLE paid"
              + " (amount integer);INSERT INTO accounts (balance) SELECT 10 FROM generate_series(1,"
              + " 5000)");
      loaded = text(source, "SELECT clock_timestamp()");
      CompletableFuture<Run> backup =
          CompletableFuture.supplyAsync(() -> GannetProcess.run(laptop, "backup", "--to", backups));
      int payments = 0;
      do {
        source.execute(
            "UPDATE accounts SET balance = balance - 1 WHERE id = "
                + ++payments
                + "; INSERT INTO paid VALUES (1)");
      } while (!backup.isDone());
      assertThat(backup.join().successfulOutput()).startsWith("made backup 1 of ");
    }
    Path cloud = directory.resolve("cloud");
    try (GannetProcess restore =
        GannetProcess.start(
            cloud,
            minio.environment(),
            "restore",
            "--from",
            backups,
            "--store",
            store,
            "--metadata",
            metadata)) {
      restore.awaitLine(Pattern.compile("^restored backup 1 of "));
    }
    try (GannetProcess server =
        GannetProcess.start(
            cloud, minio.environment(), "start", "--store", store, "--metadata", metadata)) {
      Endpoint moved = server.awaitReady();
      assertThat(text(moved, "SELECT sum(balance) + (SELECT count(*) FROM paid) FROM accounts"))
          .isEqualTo("50000");
      assertThat(text(moved, "INSERT INTO accounts (balance) VALUES (1) RETURNING id > 5000"))
          .isEqualTo("t");
      moved.execute("VACUUM");
      assertThat(
              text(
                  moved,
                  "SELECT sum(balance) FROM accounts FOR SYSTEM_TIME AS OF '" + loaded + "'"))
          .isEqualTo("50000");
    }
  }

  @Test
  void aWrongPathMakesNoWarehouse() {
    Path nowhere = directory.resolve("nowhere");
    Run backup =
        GannetProcess.run(nowhere, "backup", "--to", directory.resolve("backups").toString());
    Run restore =
        GannetProcess.run(nowhere, "restore", "--from", directory.resolve("backups").toString());
    assertThat(List.of(backup.status(), restore.status())).containsOnly(1);
    assertThat(backup.err()).contains("there is no warehouse");
    assertThat(restore.err()).contains("there is no directory");
    assertThat(directory).isEmptyDirectory();
  }
}
