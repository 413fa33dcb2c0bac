package dev.gannet.deploy.random;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.gannet.deploy.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Garbles random queries a few tokens at a time, so that many get past the parser and into the
 * planner.
 */
class SqlFuzzTest {
  private static final int QUERIES =
      Integer.getInteger("fuzz.queries", Boolean.getBoolean("long") ? 200_000 : 1000);
  private static final int MAX_QUERY_LENGTH = 600;
  private static final Pattern TOKEN = Pattern.compile("'[^']*'|[\\w.]+|\\S");

  private static final List<String> STRANGERS =
      Splitter.on(' ')
          .splitToList(
              "( ) , ; * [ ] ' \" $1 $$ :: . => NULL DEFAULT ARRAY ROW OVER () LATERAL DISTINCT ALL"
                  + " WITHIN FILTER RECURSIVE TABLESAMPLE WINDOW ROWS CUBE GROUPING random()"
                  + " count(*) unnest 1e400 -1 0 \\ /* -- é");

  @Test
  void everyFailureIsACleanError(@TempDir Path data) throws IOException, SQLException {
    Dice dice = new Dice(1);
    RandomTables tables = RandomTables.generate(dice);
    Names names = new Names(List.of(), List.of(), tables.tables());
    SortedMap<String, String> unclean = new TreeMap<>();
    int answered = 0;
    try (TestServer server = TestServer.start(data, 1);
        Connection connection =
            server.endpoint().connect("gannet", Map.of("preferQueryMode", "simple"));
        Statement statement = connection.createStatement()) {
      statement.execute(String.join(";", tables.statements()) + "; SET statement_timeout = '2s'");
      for (int done = 0; done < QUERIES; ) {
        String query =
            new RandomQueries(dice, names, dice.below(2)).query(dice.some(2, dice::type));
        if (query.length() <= MAX_QUERY_LENGTH) {
          String sql = garbled(query, dice);
          Answer answer = Answer.of(connection, sql);
          answered += answer.failure().isEmpty() ? 1 : 0;
          if (answer
              .failure()
              .filter(state -> state.startsWith("XX") || state.startsWith("08"))
              .isPresent()) {
            unclean.putIfAbsent(answer.rows().getFirst(), sql);
          }
          done++;
        }
      }
    }
    assertThat(unclean).isEmpty();
    assertThat(answered).isPositive();
  }

  private static String garbled(String query, Dice dice) {
    List<String> tokens =
        new ArrayList<>(TOKEN.matcher(query).results().map(MatchResult::group).toList());
    for (int edits = 1 + dice.below(2); edits > 0; edits--) {
      int at = dice.below(tokens.size());
      String other = dice.pick(dice.oneIn(2) ? STRANGERS : tokens);
      switch (dice.below(4)) {
        case 0 -> tokens.add(at, other);
        case 1 -> tokens.subList(at, Math.min(tokens.size() - 1, at + 1 + dice.below(3))).clear();
        default -> tokens.set(at, other);
      }
    }
    return String.join(" ", tokens).replaceAll("([<>]) ([=>])", "$1$2").replace("| |", "||");
  }
}
