package dev.gannet.deploy.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.gannet.deploy.Standalone;
import dev.gannet.deploy.recovery.LossyRpc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the SQL test files while tasks are lost at random, so recovery meets every kind of plan. */
class LossySqlTest {
  /** A rerun leaves gaps in sequences, and shows in profiles. */
  private static final Pattern NOTICES_RERUNS =
      Pattern.compile("(?i)nextval|serial\\b|\\bidentity\\b|explain\\W+analyze");

  private static final boolean EVERYTHING =
      Boolean.getBoolean("long") || System.getProperty("sql.files") != null;
  private static final Pattern VARIED_PLANS =
      Pattern.compile("(joins|subqueries|common_tables|merge|on_conflict|update_delete)\\.test");

  private final LossyRpc rpc = new LossyRpc(Long.getLong("seed", 1));
  private Standalone server;

  @BeforeEach
  void start(@TempDir Path data) {
    server = rpc.start(data, 3);
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
    assertThat(rpc.losses()).isPositive();
  }

  @TestFactory
  List<DynamicTest> files() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path path : SqlFile.selected()) {
      if (!EVERYTHING && !VARIED_PLANS.matcher(path.getFileName().toString()).matches()) {
        continue;
      }
      boolean losing = !NOTICES_RERUNS.matcher(Files.readString(path)).find();
      for (Mode mode :
          Boolean.getBoolean("long")
              ? List.of(Mode.CHECKPOINTS, Mode.THREE_EXECUTORS)
              : List.of(Mode.CHECKPOINTS)) {
        tests.add(
            dynamicTest(
                path.getFileName() + " " + mode,
                () -> {
                  rpc.setLosing(losing);
                  new FileRunner(
                          new dev.gannet.testing.Endpoint(server.address().getPort(), "gannet"),
                          mode)
                      .verify(SqlFile.read(path));
                }));
      }
    }
    return tests;
  }
}
