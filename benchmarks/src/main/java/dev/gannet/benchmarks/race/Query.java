package dev.gannet.benchmarks.race;

import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A benchmark query, with what its outermost ORDER BY and LIMIT say about right answers. */
public record Query(String name, String sql) {
  private static final Pattern LIMIT = Pattern.compile("(?i)\\sLIMIT\\s+(\\d+)\\s*$");
  private static final Pattern ORDER_BY = Pattern.compile("(?i)\\bORDER\\s+BY\\s");

  long limit() {
    Matcher limit = LIMIT.matcher(sql);
    return limit.find() ? Long.parseLong(limit.group(1)) : Long.MAX_VALUE;
  }

  String sqlWithoutLimit() {
    return LIMIT.matcher(sql).replaceFirst("");
  }

  /** The keys of the outermost ORDER BY, without their directions. */
  private List<String> sortKeys() {
    String text = sqlWithoutLimit();
    return ORDER_BY
        .matcher(text)
        .results()
        .filter(clause -> depth(text.substring(0, clause.start())) == 0)
        .flatMap(clause -> splitAtCommas(text.substring(clause.end())).stream())
        .map(key -> key.replaceFirst("(?i)\\s+(ASC|DESC)$", "").toLowerCase(Locale.ROOT))
        .toList();
  }

  /** The indexes of the result columns that order the rows; all, if some key is no such column. */
  List<Integer> sortColumns(ResultSetMetaData result) throws SQLException {
    List<Integer> columns = findSortColumns(result);
    return columns.contains(-1)
        ? IntStream.range(0, result.getColumnCount()).boxed().toList()
        : columns;
  }

  private List<Integer> findSortColumns(ResultSetMetaData result) throws SQLException {
    List<String> labels = new ArrayList<>();
    for (int column = 1; column <= result.getColumnCount(); column++) {
      labels.add(result.getColumnLabel(column).toLowerCase(Locale.ROOT));
    }
    return sortKeys().stream()
        .map(key -> key.matches("\\d+") ? Integer.parseInt(key) - 1 : labels.indexOf(key))
        .toList();
  }

  /**
   * The query in a form whose answer can be checked. A result does not show which rows tie on a key
   * that is not among its columns, so then all columns become further keys.
   */
  Query checkable(Engine reference) throws SQLException {
    try (PreparedStatement statement = reference.connection().prepareStatement(sql)) {
      ResultSetMetaData result = statement.getMetaData();
      if (!findSortColumns(result).contains(-1)) {
        return this;
      }
      String ordered = sqlWithoutLimit();
      String all =
          IntStream.rangeClosed(1, result.getColumnCount())
              .mapToObj(column -> ", " + column)
              .collect(Collectors.joining());
      return new Query(name, ordered + all + sql.substring(ordered.length()));
    }
  }

  /** The parts of a list, which may hold commas within parentheses and braces. */
  public static List<String> splitAtCommas(String list) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int end = 0; end <= list.length(); end++) {
      if (end == list.length()
          || (list.charAt(end) == ',' && depth(list.substring(start, end)) == 0)) {
        parts.add(list.substring(start, end).strip());
        start = end + 1;
      }
    }
    return parts;
  }

  private static int depth(String text) {
    return text.chars().map(c -> c == '(' || c == '{' ? 1 : c == ')' || c == '}' ? -1 : 0).sum();
  }
}
