package dev.gannet.deploy.protocol;

import dev.gannet.deploy.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Gives a test class a server of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ServerTestBase {
  /** Runs for hours and gives no row meanwhile. */
  static final String ENDLESS = "SELECT sum(i % 7) FROM generate_series(1, 4000000000000) AS i";

  /** Gives more rows than any buffer holds. */
  static final String FLOOD = "SELECT i FROM generate_series(1, 4000000000000) AS i";

  TestServer server;

  @BeforeAll
  void startServer(@TempDir Path data) {
    server = TestServer.start(data, 2);
  }

  @AfterAll
  void stopServer() throws IOException {
    server.close();
  }

  WireClient wire() throws IOException {
    return WireClient.loggedIn(server.port());
  }

  /** The replies to a query on a connection of its own. */
  List<String> elsewhere(String sql) throws IOException {
    try (WireClient other = wire()) {
      return other.query(sql);
    }
  }
}
