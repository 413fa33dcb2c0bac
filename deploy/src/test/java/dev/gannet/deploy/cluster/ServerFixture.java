package dev.gannet.deploy.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.HostAndPort;
import dev.gannet.deploy.node.Parts;
import dev.gannet.deploy.testing.Eventually;
import dev.gannet.deploy.testing.Rest;
import dev.gannet.deploy.testing.Sql;
import dev.gannet.deploy.testing.TestServer;
import dev.gannet.testing.Endpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A one-process server of two executors for each test, with the superuser connected. */
abstract class ServerFixture {
  @TempDir Path data;
  TestServer server;
  Connection admin;
  Rest rest;
  private final Parts opened = new Parts();

  @BeforeEach
  void start() throws IOException, SQLException {
    server = opened.add(TestServer.start(data, 2));
    admin = connect("gannet");
    rest = server.rest();
    Sql.execute(admin, "SET statement_timeout = '2min'");
    Sql.execute(admin, Sql.ONE_ROW);
  }

  @AfterEach
  void stop() {
    opened.close();
  }

  Connection connect(String role) throws SQLException {
    return connect(server.port(), role, Map.of());
  }

  Connection connect(int port, String role, Map<String, String> options) throws SQLException {
    return opened.add(new Endpoint(port, role).connect("gannet", options));
  }

  void awaitRows(String sql, String... expected) {
    Eventually.equal(sql, List.of(expected), () -> Sql.rows(admin, sql));
  }

  /** Scales to two coordinators, and gives the second's port. */
  int addCoordinator() throws IOException, SQLException {
    assertThat(rest.patch("/coordinators", "{\"count\": 2}").get("count").asInt()).isEqualTo(2);
    awaitRows("SELECT state FROM gannet.nodes WHERE id = 'coordinator-1'", "ready");
    return HostAndPort.fromString(
            Sql.row(admin, "SELECT address FROM gannet.nodes WHERE id = 'coordinator-1'"))
        .getPort();
  }
}
