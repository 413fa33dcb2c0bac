package dev.gannet.deploy.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.benchmarks.race.DuckDb;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.ExpectedAnswer;
import dev.gannet.benchmarks.race.Query;
import dev.gannet.benchmarks.race.Race;
import dev.gannet.benchmarks.tpch.Table;
import dev.gannet.benchmarks.tpch.TpchData;
import dev.gannet.benchmarks.tpch.TpchFiles;
import dev.gannet.benchmarks.tpch.TpchQueries;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.deploy.testing.GannetProcess;
import dev.gannet.testing.Endpoint;
import dev.gannet.testing.Postgres;
import dev.gannet.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Loads TPC-H with psql and checks it against DuckDB, before and after kill -9. {@code
 * -Dtpch.scale=1} runs it at full size.
 */
class TpchTest {
  /** Large enough for every query to return rows. */
  private static final double SCALE = Double.parseDouble(System.getProperty("tpch.scale", "0.05"));

  @TempDir static Path directory;
  private static TpchFiles files;
  private static Engine duckDb;
  private static final Map<Query, ExpectedAnswer> ANSWERS = new LinkedHashMap<>();

  @BeforeAll
  static void loadDuckDb() throws IOException, SQLException {
    files = TpchFiles.generate(new TpchData(SCALE, (_, _) -> {}), directory);
    duckDb = new Engine("DuckDB", new DuckDb(2, 4L << 30).open(directory.resolve("test.duckdb")));
    files.loadInto(duckDb);
    for (Query query : TpchQueries.all(SCALE)) {
      assertThat(duckDb.fetch(query.sql())).as(query.name()).isNotEmpty();
      ANSWERS.put(query, ExpectedAnswer.of(query, duckDb));
    }
  }

  @AfterAll
  static void closeDuckDb() throws SQLException {
    duckDb.connection().close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void answersAndFilesEqualDuckDbs(int executors, @TempDir Path data)
      throws IOException, SQLException {
    Path psql = Postgres.psql();
    try (GannetProcess gannet = GannetProcess.start(data, "start", "--executors=" + executors)) {
      Endpoint server = gannet.awaitReady();
      load(psql, server);
      assertAnswers(server, executors);
      gannet.kill();
    }
    try (GannetProcess gannet = GannetProcess.start(data, "start", "--executors=4")) {
      Endpoint server = gannet.awaitReady();
      // Each load is read with the other count of executors too, and with the automatic one.
      assertAnswers(server, executors == 1 ? 4 : 1);
      assertAnswers(server, 0);
      // These are so small that their rows are inline until now.
      server.execute("VACUUM region, nation");
    }
    for (Table table : Table.values()) {
      assertDuckDbReads(table, WarehouseConfig.defaultStore(data));
    }
  }

  private static void load(Path psql, Endpoint server) {
    ProcessBuilder command =
        new ProcessBuilder(
            psql.toString(),
            "--no-psqlrc",
            "--set=ON_ERROR_STOP=1",
            "--host=127.0.0.1",
            "--port=" + server.port(),
            "--username=gannet",
            "--dbname=gannet");
    for (Table table : Table.values()) {
      command.command().add("--command=" + table.createSql());
      command
          .command()
          .add(
              "--command=\\copy %s FROM '%s' (DELIMITER '|')"
                  .formatted(table.sqlName(), files.text(table)));
    }
    assertThat(Run.of(command).successfulOutput()).startsWith("CREATE TABLE\nCOPY 5\n");
  }

  private static void assertAnswers(Endpoint server, int executors) throws SQLException {
    try (Connection connection = server.connect()) {
      Engine gannet = new Engine("Gannet with executors = " + executors, connection);
      gannet.execute("SET executors = " + executors);
      Race race = new Race(List.of(gannet), List.copyOf(ANSWERS.keySet()), 0, 1);
      assertThat(race.run(ANSWERS, _ -> {}).mismatches()).isEmpty();
    }
  }

  /** Tells a table's files by its first column, whose name no other table has. */
  private static void assertDuckDbReads(Table table, Path store) throws SQLException {
    String key = firstValue("SELECT column_name FROM (DESCRIBE %s)".formatted(table.sqlName()));
    duckDb.execute(
        "SET VARIABLE files = (SELECT list(file_name) FROM parquet_schema(%s) WHERE name = '%s')"
            .formatted(DuckDb.literal(store.resolve("**/*.parquet")), key));
    String written = "FROM read_parquet(getvariable('files'))";
    String original = "FROM " + table.sqlName();
    assertThat(duckDb.fetch("%s EXCEPT ALL %s LIMIT 3".formatted(written, original))).isEmpty();
    assertThat(duckDb.fetch("%s EXCEPT ALL %s LIMIT 3".formatted(original, written))).isEmpty();
  }

  private static String firstValue(String sql) throws SQLException {
    return String.valueOf(duckDb.fetch(sql).getFirst().values().getFirst());
  }
}
