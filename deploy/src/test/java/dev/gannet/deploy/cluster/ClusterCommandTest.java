package dev.gannet.deploy.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.deploy.local.ClusterDirectory;
import dev.gannet.deploy.testing.GannetProcess;
import dev.gannet.deploy.testing.Sql;
import dev.gannet.testing.Certificate;
import dev.gannet.testing.Endpoint;
import dev.gannet.testing.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code gannet cluster}, as a user runs it, with TLS between its nodes and to its clients. */
class ClusterCommandTest {
  @TempDir Path data;

  private Run cluster(String... arguments) {
    return GannetProcess.run(
        data, Stream.concat(Stream.of("cluster"), Stream.of(arguments)).toArray(String[]::new));
  }

  @AfterEach
  void stopWhatIsLeft() throws IOException {
    new ClusterDirectory(data).stop();
  }

  @Test
  void upStatusAndDown() throws Exception {
    Certificate tls = Certificate.selfSigned(data, "node");
    String ready =
        cluster(
                "up",
                "--memory=1GB",
                "--node-timeout=1min",
                "--tls-cert=" + tls.file(),
                "--tls-key=" + tls.key())
            .successfulOutput();
    assertThat(ready).startsWith("ready: postgresql://gannet@127.0.0.1:").hasLineCount(1);
    int port = URI.create(ready.substring("ready: ".length()).strip()).getPort();
    try (Connection connection =
        new Endpoint(port, "gannet").connect("gannet", Map.of("sslmode", "require"))) {
      Sql.execute(connection, Sql.ONE_ROW);
      assertThat(Sql.row(connection, "SELECT n FROM one_row")).isEqualTo("1");
    }
    assertThat(cluster("status").successfulOutput())
        .contains("coordinator-0", "executor-0", "forward-0")
        .hasLineCount(4);
    assertThat(cluster("up").err()).contains("already running");
    assertThat(new ClusterDirectory(data).processes()).hasSize(4);
    cluster("down").successfulOutput();
    assertThat(new ClusterDirectory(data).processes()).isEmpty();
    assertThat(cluster("status").err()).contains("no cluster is running");
  }

  @Test
  void aNodeThatCannotStartSaysWhyAndNothingIsLeft() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Run run = cluster("up", "--memory=1GB", "--port=" + taken.getLocalPort(), "--http-port=0");
      assertThat(run.status()).isEqualTo(1);
      assertThat(run.err())
          .startsWith("gannet: could not listen on")
          .contains(":" + taken.getLocalPort());
    }
    assertThat(new ClusterDirectory(data).processes()).isEmpty();
  }
}
