package dev.gannet.deploy.protocol;

import static dev.gannet.deploy.protocol.WireClient.CLOSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.deploy.testing.TestServer;
import dev.gannet.testing.Endpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginTest extends ServerTestBase {
  @Test
  void newerProtocolIsNegotiatedDown() throws IOException {
    assertThat(logIn(3 << 16 | 2, "user", "gannet", ""))
        .startsWith("v 30000", "R")
        .contains("S server_version=18.0", "S client_encoding=UTF8", "S DateStyle=ISO, MDY")
        .endsWith("K", "Z I");
  }

  @Test
  void unknownNamesAreRefused() throws IOException {
    assertThat(logIn(3 << 16, "user", "puffin", "")).containsExactly("E 28000 fatal", CLOSED);
    assertThat(logIn(3 << 16, "user", "gannet", "database", "none", ""))
        .endsWith("E 3D000 fatal", CLOSED);
    assertThat(logIn(3 << 16, "user", "gannet", "wings", "2", ""))
        .endsWith("E 42704 fatal", CLOSED);
    assertThat(logIn(3 << 16, "user", "gannet", "client_encoding", "LATIN1", ""))
        .endsWith("E 0A000 fatal", CLOSED);
  }

  @Test
  void startupOptionsAreWhatResetRestores() throws IOException {
    try (WireClient client = new WireClient(server.port())) {
      client.open(3 << 16, "user", "gannet", "options", "-c batch_rows=7 --my.note=a\\ b", "");
      client.replies();
      assertThat(client.query("SET batch_rows = 9; RESET ALL; SHOW batch_rows; SHOW my.note"))
          .contains("D 7", "D a b");
    }
  }

  @Test
  void passwordIsChecked(@TempDir Path data) throws IOException, SQLException {
    try (TestServer guarded = TestServer.start(data, 1, "sülä bassana")) {
      Endpoint endpoint = guarded.endpoint();
      try (Connection connection = endpoint.connect("gannet", Map.of("password", "sülä bassana"))) {
        assertThat(connection.isValid(0)).isTrue();
      }
      assertWrongPassword(endpoint, "sula");
      assertWrongPassword(new Endpoint(guarded.port(), "puffin"), "sülä bassana");

      try (WireClient client = new WireClient(guarded.port())) {
        client.open(3 << 16, "user", "gannet", "");
        assertThat(client.reply()).isEqualTo("R");
        assertThat(client.query("SELECT 1")).containsExactly("E 08P01 fatal", CLOSED);
      }
    }
  }

  private static void assertWrongPassword(Endpoint endpoint, String password) {
    assertThatThrownBy(() -> endpoint.connect("gannet", Map.of("password", password)))
        .hasFieldOrPropertyWithValue("SQLState", "28P01");
  }

  private List<String> logIn(Object... fields) throws IOException {
    try (WireClient client = new WireClient(server.port())) {
      client.open(fields);
      return client.replies();
    }
  }
}
