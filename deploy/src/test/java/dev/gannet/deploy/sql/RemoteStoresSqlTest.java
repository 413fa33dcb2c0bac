package dev.gannet.deploy.sql;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.gannet.deploy.testing.MinioBucket;
import dev.gannet.deploy.testing.TestServer;
import dev.gannet.testing.MetadataBackend;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs every SQL test file with its data in MinIO and its metadata in each of the servers. */
class RemoteStoresSqlTest {
  @TempDir Path data;
  private TestServer server;

  @AfterEach
  void stop() throws IOException {
    if (server != null) {
      server.close();
    }
  }

  @TestFactory
  Stream<DynamicTest> postgresql() throws IOException {
    return filesOn(MetadataBackend.POSTGRESQL);
  }

  @TestFactory
  Stream<DynamicTest> foundationdb() throws IOException {
    return filesOn(MetadataBackend.FOUNDATIONDB);
  }

  private Stream<DynamicTest> filesOn(MetadataBackend backend) throws IOException {
    String metadata = backend.newStore(data);
    server = TestServer.start(data, 3, new MinioBucket(), metadata);
    FileRunner runner = new FileRunner(server.endpoint(), Mode.THREE_EXECUTORS);
    return SqlFile.selected().stream()
        .map(
            path ->
                dynamicTest(
                    path.getFileName().toString(), () -> runner.verify(SqlFile.read(path))));
  }
}
