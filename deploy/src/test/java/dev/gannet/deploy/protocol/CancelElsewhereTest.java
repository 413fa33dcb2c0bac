package dev.gannet.deploy.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.HostAndPort;
import dev.gannet.deploy.testing.Eventually;
import dev.gannet.deploy.testing.Rest;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class CancelElsewhereTest extends ServerTestBase {
  @Test
  void aCancelRequestMayReachAnyCoordinator() throws IOException {
    Rest rest = server.rest();
    rest.patch("/coordinators", "{\"count\": 2}");
    Eventually.equal("coordinators", 2, () -> rest.get("/coordinators").get("readyCount").asInt());
    int otherPort =
        HostAndPort.fromString(rest.get("/coordinators").at("/coordinators/1/address").asText())
            .getPort();
    try (WireClient client = WireClient.loggedIn(otherPort)) {
      client.send('Q', ENDLESS);
      Eventually.equal("running", 1, () -> rest.get("/queries?state=running").size());
      client.cancelAt(server.port(), 1);
      assertThat(rest.get("/queries?state=running")).hasSize(1);
      client.cancelAt(server.port(), 0);
      assertThat(client.replies()).endsWith("E 57014", "Z I");
    }
  }
}
