package dev.gannet.deploy.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.deploy.testing.TestServer;
import dev.gannet.testing.Postgres;
import dev.gannet.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PsqlTest extends ServerTestBase {
  @Test
  void copiesFromAndToLocalFiles(@TempDir Path directory) throws IOException {
    Path in = Files.writeString(directory.resolve("in.csv"), "id,name\n2,tern\n1,\"a,b\"\n");
    Path out = directory.resolve("out.txt");

    Run run =
        psql(
            server,
            Map.of(),
            "CREATE TABLE birds (id int, name text)",
            "\\copy birds FROM '" + in + "' CSV HEADER",
            "\\copy (SELECT * FROM birds ORDER BY id) TO '" + out + "'");

    assertThat(run.successfulOutput().lines()).containsExactly("CREATE TABLE", "COPY 2", "COPY 2");
    assertThat(Files.readString(out)).isEqualTo("1\ta,b\n2\ttern\n");
  }

  @Test
  void pointsAtTheMistake() {
    assertThat(psql(server, Map.of(), "SELECT 1, beak").err().lines())
        .containsExactly(
            "ERROR:  column \"beak\" does not exist",
            "LINE 1: SELECT 1, beak",
            " ".repeat(18) + "^");
  }

  @Test
  void logsInWithAPassword(@TempDir Path data) throws IOException {
    try (TestServer guarded = TestServer.start(data, 1, "herring")) {
      assertThat(
              psql(guarded, Map.of("PGPASSWORD", "herring"), "SELECT current_user")
                  .successfulOutput())
          .isEqualTo("gannet\n");
      assertThat(psql(guarded, Map.of("PGPASSWORD", "sprat"), "SELECT 1").err())
          .contains("password authentication failed for user \"gannet\"");
    }
  }

  private static Run psql(TestServer target, Map<String, String> environment, String... commands) {
    ProcessBuilder psql =
        new ProcessBuilder(
            Postgres.psql().toString(),
            "--no-psqlrc",
            "--no-password",
            "--no-align",
            "--tuples-only",
            "postgresql://gannet@127.0.0.1:" + target.port() + "/gannet");
    Arrays.stream(commands).forEach(command -> psql.command().add("--command=" + command));
    psql.environment().put("LC_ALL", "C");
    psql.environment().putAll(environment);
    return Run.of(psql);
  }
}
