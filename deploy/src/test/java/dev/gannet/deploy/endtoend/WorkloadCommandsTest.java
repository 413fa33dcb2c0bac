package dev.gannet.deploy.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.deploy.testing.GannetProcess;
import dev.gannet.deploy.testing.TestServer;
import dev.gannet.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code gannet demo} and {@code gannet bench}. */
class WorkloadCommandsTest {
  private static final String SCALE = "--scale=0.02";

  @TempDir Path data;

  @Test
  void demoCarriesOnAfterBeingKilledAndRunsAgain() throws IOException {
    try (GannetProcess demo = GannetProcess.start(data, "demo", SCALE)) {
      demo.awaitLine(Pattern.compile("% (orders|lineitem)"));
      demo.kill();
    }
    String output = GannetProcess.run(data, "demo", SCALE, "--exit").successfulOutput();
    assertThat(output.lines().filter(line -> line.matches("Q\\d+ .* ms"))).hasSize(22);

    try (GannetProcess demo = GannetProcess.start(data, "demo", SCALE)) {
      String url =
          "--url=postgresql://gannet@127.0.0.1:%d/gannet".formatted(demo.awaitReady().port());
      assertThat(demo.printed()).contains("already loaded");
      Run bench =
          GannetProcess.run(
              data, "bench", "tpch", SCALE, url, "--against=duckdb", "--warmups=0", "--passes=1");
      assertThat(bench.successfulOutput())
          .contains("All answers match", "2 streams ran 44 queries");
      assertThat(bench.err()).doesNotContain("Loading Gannet");
    }

    Run otherScale = GannetProcess.run(data, "demo", "--scale=0.01", "--exit");
    assertThat(otherScale.status()).isEqualTo(1);
    assertThat(otherScale.err()).contains("not TPC-H at scale 0.01").hasLineCount(1);
  }

  @Test
  void benchRefreshesTablesAsDuckDbDoes() throws IOException {
    Run run =
        GannetProcess.run(
            data,
            "bench",
            "tpch",
            "--scale=0.005",
            "--against=duckdb",
            "--refresh",
            "--queries=1,18",
            "--warmups=0",
            "--passes=1");
    assertThat(run.successfulOutput()).contains("Refresh pair 2: RF1", "All answers match");
  }

  @Test
  void benchTimesWritesAndChecksTheirRows() throws IOException {
    Run run = GannetProcess.run(data, "bench", "writes", "--scale=0.002", "--commits=100");
    assertThat(run.successfulOutput())
        .contains("commits a second", "Planning", "Q1 without and with", "setting two columns");
  }

  @Test
  void benchFailsOnAWrongAnswer() throws IOException, SQLException {
    String[] bench = {
      "bench", "tpch", SCALE, "--against=duckdb", "--queries=1,6", "--warmups=1", "--passes=1"
    };
    assertThat(GannetProcess.run(data, bench).successfulOutput())
        .contains("DuckDB Parquet", "Q6", "All answers match");
    try (TestServer server = TestServer.start(data, 1)) {
      server
          .endpoint()
          .execute(
              "INSERT INTO lineitem VALUES (1, 1, 1, 9, 1, 0.01, 0, 0, 'A', 'F', '1992-01-02',"
                  + " '1992-01-02', '1992-01-02', '', '', '')");
    }
    Run run = GannetProcess.run(data, bench);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains("WRONG ANSWER: Q1 on Gannet").doesNotContain("WRONG ANSWER: Q6");
  }
}
