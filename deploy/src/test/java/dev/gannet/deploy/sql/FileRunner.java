package dev.gannet.deploy.sql;

import dev.gannet.deploy.sql.SqlCase.Option;
import dev.gannet.testing.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** Runs test files on a server, each in a database of its own. */
record FileRunner(Endpoint server, Mode mode) {
  private static final int MAX_REPORTED_LINES = 25;

  /** Fails with every case whose outcome is not the expected one. */
  void verify(SqlFile file) throws SQLException {
    report(file, run(file), (sqlCase, outcome) -> !sqlCase.accepts(outcome));
  }

  /**
   * Writes the server's outcomes into the file. A case of the wrong kind, such as a query with a
   * typing mistake, is reported instead, so that it does not turn into a test of that mistake.
   */
  void record(SqlFile file) throws SQLException, IOException {
    Map<SqlCase, Outcome> outcomes = run(file);
    Map<SqlCase, Outcome> intended = new HashMap<>(outcomes);
    intended.entrySet().removeIf(entry -> entry.getKey().kind() != entry.getValue().kind());
    Files.writeString(file.path(), file.with(intended));
    report(file, outcomes, (sqlCase, _) -> !intended.containsKey(sqlCase));
  }

  private Map<SqlCase, Outcome> run(SqlFile file) throws SQLException {
    String database = "test_" + UUID.randomUUID().toString().replace("-", "");
    server.execute("CREATE DATABASE " + database);
    Map<SqlCase, Outcome> outcomes = new LinkedHashMap<>();
    try (Connection connection = server.connect(database, mode.driverOptions())) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(mode.setup());
      }
      for (SqlCase sqlCase : file.cases()) {
        if (mode != Mode.POSTGRES || !sqlCase.has(Option.GANNET)) {
          outcomes.put(sqlCase, CaseRunner.run(connection, sqlCase));
        }
        if (connection.isClosed()) {
          return outcomes;
        }
      }
    }
    server.execute("DROP DATABASE " + database);
    return outcomes;
  }

  private void report(
      SqlFile file, Map<SqlCase, Outcome> outcomes, BiPredicate<SqlCase, Outcome> failed) {
    List<String> failures =
        outcomes.entrySet().stream()
            .filter(entry -> failed.test(entry.getKey(), entry.getValue()))
            .map(entry -> describe(file, entry.getKey(), entry.getValue()))
            .toList();
    if (!failures.isEmpty()) {
      throw new AssertionError(
          "%d of %d cases failed in mode %s\n\n%s"
              .formatted(failures.size(), outcomes.size(), mode, String.join("\n", failures)));
    }
  }

  private static String describe(SqlFile file, SqlCase sqlCase, Outcome outcome) {
    return "%s:%d: %s\n  expected %s\n%s  got %s\n%s"
        .formatted(
            file.path().getFileName(),
            sqlCase.line(),
            sqlCase.sql(),
            sqlCase.kind(),
            excerpt(sqlCase.expected()),
            outcome.kind(),
            excerpt(sqlCase.canonical(outcome.lines())));
  }

  private static String excerpt(List<String> lines) {
    String shown =
        lines.stream()
            .limit(MAX_REPORTED_LINES)
            .map(line -> "    " + line + "\n")
            .collect(Collectors.joining());
    int hidden = lines.size() - MAX_REPORTED_LINES;
    return hidden > 0 ? shown + "    and " + hidden + " more\n" : shown;
  }
}
