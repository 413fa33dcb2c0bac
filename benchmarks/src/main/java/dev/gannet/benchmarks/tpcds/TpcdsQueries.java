package dev.gannet.benchmarks.tpcds;

import com.google.common.base.Splitter;
import dev.gannet.benchmarks.race.Query;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The 99 queries, each with one fixed draw of its parameters. Four of them are two statements. */
public final class TpcdsQueries {
  public static final int COUNT = 99;

  private static final Pattern DEFINE = Pattern.compile("(?i)define\\s+(\\w+)\\s*=([^;]*);");
  private static final Pattern HIERARCHY =
      Pattern.compile("(grouping\\(\\w+\\)\\s*\\+\\s*grouping\\(\\w+\\)) as lochierarchy");

  private TpcdsQueries() {}

  public static List<Query> all(double scale) {
    return IntStream.rangeClosed(1, COUNT)
        .boxed()
        .flatMap(number -> get(number, scale).stream())
        .toList();
  }

  public static List<Query> get(int number, double scale) {
    Substitutions substitutions = new Substitutions(number, scale);
    String template =
        DEFINE
            .matcher(Substitutions.read("query_templates/query" + number + ".tpl"))
            .replaceAll(
                definition -> {
                  substitutions.define(definition.group(1), definition.group(2));
                  return "";
                });
    String text =
        substitutions.apply(
            template.replaceAll("\\[_LIMIT[AB]]", "").replace("[_LIMITC]", " limit [_LIMIT]"));
    List<String> statements =
        Splitter.on(';').trimResults().omitEmptyStrings().splitToList(inCommonSql(text));
    return IntStream.range(0, statements.size())
        .mapToObj(
            i ->
                new Query(
                    "Q" + number + (statements.size() == 1 ? "" : String.valueOf((char) ('a' + i))),
                    statements.get(i)))
        .toList();
  }

  /** Respells what the templates have in forms that PostgreSQL or DuckDB does not take. */
  private static String inCommonSql(String sql) {
    Matcher hierarchy = HIERARCHY.matcher(sql);
    return (hierarchy.find() ? sql.replace("when lochierarchy", "when " + hierarchy.group(1)) : sql)
        .replaceAll("([+-])\\s*(\\d+) days\\)", "$1 interval '$2 days')")
        .replaceAll("\\)\\s+(at|returns)\\b", ") as \"$1\"")

        // Q90's divisor is zero at small scales.
        .replace("/cast(pmc as", "/cast(nullif(pmc, 0) as")
        .replace("t_s_secyear.c_", "t_s_secyear.customer_")
        .replace("c_last_review_date_sk", "c_last_review_date")
        .replace("c_last_review_date", "c_last_review_date_sk");
  }
}
