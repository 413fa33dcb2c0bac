package dev.gannet.benchmarks.race;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Every right answer to a query. Rows that tie under ORDER BY may come in any order, and LIMIT may
 * keep any of those that tie at the cut, so the reference runs without its LIMIT and we keep runs
 * of tied rows, the last one whole.
 */
public final class ExpectedAnswer {
  private final List<List<Row>> ties;
  private final long rowCount;

  private ExpectedAnswer(List<List<Row>> ties, long rowCount) {
    this.ties = ties;
    this.rowCount = rowCount;
  }

  /** The answers to some queries in their order, each query in a form that can be checked. */
  public static Map<Query, ExpectedAnswer> ofAll(List<Query> queries, Engine reference)
      throws SQLException {
    Map<Query, ExpectedAnswer> answers = new LinkedHashMap<>();
    for (Query query : queries) {
      try {
        Query checkable = query.checkable(reference);
        answers.put(checkable, of(checkable, reference));
      } catch (SQLException e) {
        throw new SQLException(
            "%s failed on %s: %s".formatted(query.name(), reference.name(), e.getMessage()),
            e.getSQLState(),
            e);
      }
    }
    return answers;
  }

  public static ExpectedAnswer of(Query query, Engine reference) throws SQLException {
    try (Statement statement = reference.connection().createStatement();
        ResultSet result = statement.executeQuery(query.sqlWithoutLimit())) {
      List<Integer> keys = query.sortColumns(result.getMetaData());
      long limit = query.limit();
      List<List<Row>> ties = new ArrayList<>();
      long count = 0;
      for (; result.next(); count++) {
        Row row = Row.read(result);
        if (ties.isEmpty() || !tied(row, ties.getLast().getFirst(), keys)) {
          if (count >= limit) {
            break;
          }
          ties.add(new ArrayList<>());
        }
        ties.getLast().add(row);
      }
      return new ExpectedAnswer(ties, Math.min(count, limit));
    }
  }

  private static boolean tied(Row a, Row b, List<Integer> keys) {
    return keys.stream().allMatch(key -> a.matches(b, key));
  }

  /** What is wrong with an answer, if anything. */
  public Optional<String> mismatch(List<Row> answer) {
    if (answer.size() != rowCount) {
      return Optional.of("%d rows, but expected %d".formatted(answer.size(), rowCount));
    }
    int position = 0;
    for (List<Row> tie : ties) {
      List<Row> candidates = new ArrayList<>(tie);
      while (!candidates.isEmpty() && position < answer.size()) {
        Row row = answer.get(position++);
        Optional<Row> match = candidates.stream().filter(row::matches).findFirst();
        if (match.isEmpty()) {
          return Optional.of(
              "row %d is %s, but expected %s".formatted(position, row, candidates.getFirst()));
        }
        candidates.remove(match.get());
      }
    }
    return Optional.empty();
  }
}
