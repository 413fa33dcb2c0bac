package dev.gannet.deploy.sql;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.gannet.deploy.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs every SQL test file on Gannet, in every mode. */
class GannetSqlTest {
  private TestServer server;

  @BeforeEach
  void start(@TempDir Path data) {
    server = TestServer.start(data, 3);
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @TestFactory
  Stream<DynamicTest> files() throws IOException {
    return SqlFile.selected().stream()
        .flatMap(path -> Mode.selectedForGannet().stream().map(mode -> test(path, mode)));
  }

  private DynamicTest test(Path path, Mode mode) {
    return dynamicTest(
        path.getFileName() + " " + mode,
        () -> new FileRunner(server.endpoint(), mode).verify(SqlFile.read(path)));
  }
}
