package dev.gannet.deploy.endtoend;

import static dev.gannet.deploy.endtoend.Answers.dataFiles;
import static dev.gannet.deploy.endtoend.Answers.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.deploy.testing.TestServer;
import dev.gannet.testing.Endpoint;
import dev.gannet.testing.MetadataBackend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each fault gives an error that names it and commits nothing, and all is well once the fault is
 * gone.
 */
class FaultsTest {
  private static final String LOAD = "INSERT INTO t SELECT n FROM generate_series(1, 5000) n";
  private static final String TWO_WRITES = "INSERT INTO notes VALUES ('loaded'); " + LOAD;
  private static final String COUNTS =
      "SELECT (SELECT count(*) FROM notes) || ' ' || (SELECT sum(n) / 12502500 FROM t)";

  @TempDir Path data;
  private FaultyDirectory disk;
  private TestServer server;
  private Endpoint gannet;

  @BeforeEach
  void load() throws SQLException {
    disk = new FaultyDirectory(data.resolve("store"));
    start();
    gannet.execute(
        "CREATE TABLE t (n integer) WITH (retention = 0); CREATE TABLE notes (note text); "
            + TWO_WRITES);
  }

  private void start() {
    server = TestServer.startWithoutCache(data, disk, MetadataBackend.SQLITE.newStore(data));
    gannet = server.endpoint();
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  private void restart() throws IOException {
    stop();
    start();
  }

  private static void assertFails(ThrowingCallable call, String state, String cause) {
    assertThatThrownBy(call)
        .hasMessageContaining(cause)
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(state));
  }

  @Test
  void aFullDiskCanBeReadRestartedAndEmptied() throws Exception {
    disk.setRoom(100);
    assertFails(() -> gannet.execute(TWO_WRITES), "53100", "No space left on device");
    restart();
    assertThat(text(gannet, COUNTS)).isEqualTo("1 1");
    gannet.execute("TRUNCATE t");
    gannet.execute("VACUUM");
    assertThat(dataFiles(data)).isEmpty();
    disk.setRoom(Long.MAX_VALUE);
    gannet.execute(TWO_WRITES);
    assertThat(text(gannet, COUNTS)).isEqualTo("2 1");
  }

  @Test
  void anObjectStoreThatIsDownFailsOnlyWhatNeedsIt() throws Exception {
    restart();
    disk.setDown(true);
    assertFails(() -> gannet.execute(TWO_WRITES), "58030", "Input/output error");
    assertFails(() -> text(gannet, COUNTS), "58030", "Input/output error");
    assertFails(() -> gannet.execute("VACUUM"), "58030", "Input/output error");
    assertThat(text(gannet, "SELECT count(*) FROM notes")).isEqualTo("1");
    disk.setDown(false);
    assertThat(text(gannet, COUNTS)).isEqualTo("1 1");
  }

  @Test
  void aStalledObjectStoreDoesNotOutlastATimeout() throws Exception {
    restart();
    Runnable resume = disk.stall();
    try (Connection connection = gannet.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("SET statement_timeout = 200");
      assertFails(() -> statement.execute(COUNTS), "57014", "statement timeout");
      assertFails(() -> statement.execute(TWO_WRITES), "57014", "statement timeout");
    } finally {
      resume.run();
    }
    assertThat(text(gannet, COUNTS)).isEqualTo("1 1");
  }

  @Test
  void aMissingOrDamagedFileIsNamedAndNotPaperedOver() throws Exception {
    Path file = dataFiles(data).getFirst();
    String name = file.getFileName().toString();
    byte[] sound = Files.readAllBytes(file);
    byte[] flipped = sound.clone();
    flipped[100] ^= 1;
    for (byte[] damaged :
        List.of(flipped, Arrays.copyOf(sound, sound.length / 2), new byte[sound.length])) {
      Files.write(file, damaged);
      restart();
      assertFails(() -> text(gannet, COUNTS), "XX001", name);
    }
    Files.delete(file);
    for (String sql :
        List.of(
            COUNTS, "INSERT INTO notes VALUES ('changed'); UPDATE t SET n = 0", "VACUUM FULL t")) {
      assertFails(() -> gannet.execute(sql), "58P01", name);
    }
    Files.write(file, sound);
    assertThat(text(gannet, COUNTS)).isEqualTo("1 1");
  }

  @Test
  void storesThatDoNotBelongTogetherAreRefusedUntouched() throws Exception {
    stop();
    List<Path> files = dataFiles(data);
    Path other = data.resolve("other");
    Runnable withOtherMetadata =
        () -> TestServer.startWithoutCache(other, disk, MetadataBackend.SQLITE.newStore(other));
    assertThatThrownBy(withOtherMetadata::run)
        .hasMessageContaining("do not belong to the same cluster");
    TestServer.start(other, 1).close();
    assertThatThrownBy(withOtherMetadata::run)
        .hasMessageContaining("do not belong to the same cluster");
    Path marker = data.resolve("store/gannet-cluster");
    String sound = Files.readString(marker);
    Files.writeString(marker, "2" + sound.substring(1));
    assertThatThrownBy(this::start).hasMessageContaining("written by a newer version");
    Files.writeString(marker, sound);
    start();
    assertThat(dataFiles(data)).isEqualTo(files);
    assertThat(text(gannet, COUNTS)).isEqualTo("1 1");
  }

  /** Takes the metadata store's write lock, as a process that hangs would. */
  private Connection blockMetadata() throws SQLException {
    Connection hog =
        DriverManager.getConnection("jdbc:sqlite:" + MetadataBackend.SQLITE.newStore(data));
    try (Statement statement = hog.createStatement()) {
      statement.execute("BEGIN IMMEDIATE");
    }
    return hog;
  }

  @Test
  void aSlowMetadataStoreDelaysWritesAndNotReads() throws Exception {
    FutureTask<String> write =
        new FutureTask<>(() -> text(gannet, "INSERT INTO notes VALUES ('late') RETURNING note"));
    try (Connection _ = blockMetadata()) {
      Thread.ofPlatform().start(write);
      assertThat(text(gannet, COUNTS)).isEqualTo("1 1");
      assertThatThrownBy(() -> write.get(2_500, TimeUnit.MILLISECONDS))
          .isInstanceOf(TimeoutException.class);
    }
    assertThat(write.get()).isEqualTo("late");
    assertThat(text(gannet, COUNTS)).isEqualTo("2 1");
    if (System.getProperty("long") != null) {
      try (Connection _ = blockMetadata()) {
        assertFails(() -> gannet.execute(TWO_WRITES), "58030", "could not use the metadata store");
      }
      assertThat(text(gannet, COUNTS)).isEqualTo("2 1");
    }
  }
}
