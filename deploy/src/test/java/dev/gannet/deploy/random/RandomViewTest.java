package dev.gannet.deploy.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.deploy.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A view of a random query keeps its answer when its tables and their columns swap names, and so
 * does the text that {@code pg_get_viewdef} then gives for it.
 */
class RandomViewTest {
  private static final int VIEWS_PER_ROUND = 30;
  private static final int ROUNDS =
      Integer.getInteger("random.rounds", Boolean.getBoolean("long") ? 100 : 1);
  private static final int MAX_QUERY_LENGTH = 1200;
  private static final int COLUMNS = 3;

  @Test
  void viewsAndTheirTextsOutliveRenames(@TempDir Path data) throws IOException, SQLException {
    List<String> differences = new ArrayList<>();
    try (TestServer server = TestServer.start(data, 1);
        Connection connection =
            server.endpoint().connect("gannet", Map.of("preferQueryMode", "simple"));
        Statement statement = connection.createStatement()) {
      for (int round = 0; round < ROUNDS; round++) {
        statement.execute(
            "CREATE SCHEMA round%d; SET search_path = round%d".formatted(round, round));
        Dice dice = new Dice(round);
        RandomTables tables = RandomTables.generate(dice);
        statement.execute(String.join(";", tables.statements()));
        List<Answer> answers = createViews(connection, dice, tables);
        statement.execute(shuffle(tables.tables()));
        for (int view = 0; view < answers.size(); view++) {
          for (String sql :
              List.of(
                  "TABLE v" + view,
                  definition(statement, view, false),
                  definition(statement, view, true))) {
            Answer actual = Answer.of(connection, sql);
            if (!actual.equals(answers.get(view))) {
              differences.add(
                  "round %d: %s\n  %s".formatted(round, sql, actual.beyond(answers.get(view))));
            }
          }
        }
      }
    }
    assertThat(differences.stream().sorted(Comparator.comparingInt(String::length)).limit(4))
        .as("%d differences", differences.size())
        .isEmpty();
  }

  /** The answers of the queries of {@code v0}, {@code v1} and so on. */
  private static List<Answer> createViews(Connection connection, Dice dice, RandomTables tables)
      throws SQLException {
    Names names = new Names(List.of(), List.of(), tables.tables());
    List<Answer> answers = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      while (answers.size() < VIEWS_PER_ROUND) {
        String sql =
            new RandomQueries(dice, names, dice.below(4))
                .query(Stream.generate(dice::type).limit(COLUMNS).toList());
        Optional<Answer> answer =
            Optional.of(sql)
                .filter(text -> text.length() <= MAX_QUERY_LENGTH)
                .map(text -> Answer.of(connection, text));
        if (answer.isPresent() && answer.get().failure().isEmpty()) {
          statement.execute("CREATE VIEW v%d (i0, n3, c) AS %s".formatted(answers.size(), sql));
          answers.add(answer.get());
        }
      }
    }
    return answers;
  }

  /**
   * Each table and column takes the name of the one before it, and a new column the name left free.
   */
  private static String shuffle(List<Names.Table> tables) {
    StringJoiner script = new StringJoiner(";");
    String freeTable = "spare";
    for (Names.Table table : tables) {
      String free = "spare";
      for (Names.Value column : table.columns()) {
        script.add("ALTER TABLE %s RENAME %s TO %s".formatted(table.name(), column.sql(), free));
        free = column.sql();
      }
      script.add("ALTER TABLE %s ADD %s integer".formatted(table.name(), free));
      script.add("ALTER TABLE %s RENAME TO %s".formatted(table.name(), freeTable));
      freeTable = table.name();
    }
    return script.toString();
  }

  private static String definition(Statement statement, int view, boolean pretty)
      throws SQLException {
    try (ResultSet text =
        statement.executeQuery("SELECT pg_get_viewdef('v%d', %s)".formatted(view, pretty))) {
      text.next();
      return text.getString(1);
    }
  }
}
