package dev.gannet.benchmarks.race;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A benchmark query, with what its outermost ORDER BY and LIMIT say about right answers. */
public record Query(String name, String sql) {
  private static final Pattern LIMIT = Pattern.compile("(?i)\\sLIMIT\\s+(\\d+)\\s*$");
  private static final Pattern ORDER_BY = Pattern.compile("(?i)\\sORDER\\s+BY\\s+([^()]+)$");

  long limit() {
    Matcher limit = LIMIT.matcher(sql);
    return limit.find() ? Long.parseLong(limit.group(1)) : Long.MAX_VALUE;
  }

  String sqlWithoutLimit() {
    return LIMIT.matcher(sql).replaceFirst("");
  }

  /** The names of the result columns that order the rows. */
  List<String> sortColumns() {
    Matcher orderBy = ORDER_BY.matcher(sqlWithoutLimit());
    if (!orderBy.find()) {
      return List.of();
    }
    return Arrays.stream(orderBy.group(1).split(",", -1))
        .map(key -> key.strip().replaceFirst("(?s)\\s.*", ""))
        .toList();
  }
}
