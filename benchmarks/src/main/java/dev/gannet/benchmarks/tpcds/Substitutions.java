package dev.gannet.benchmarks.tpcds;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.gannet.benchmarks.race.Query;
import io.trino.tpcds.PseudoTableScalingInfos;
import io.trino.tpcds.Scaling;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Evaluates the {@code define} lines of one query template, with values that the data has. */
final class Substitutions {
  private static final Pattern NAME = Pattern.compile("\\[(\\w+)(?:\\.(\\d+))?]");
  private static final Pattern CALL = Pattern.compile("(?s)(\\w+)\\s*\\((.*)\\)");
  private static final Pattern QUOTIENT = Pattern.compile("(?s)(.*\\))\\s*/\\s*(\\d+)");

  /** The generator's files, where the templates know them by other names. */
  private static final Map<String, String> FILES =
      Map.of(
          "fips_county",
          "fips",
          "gender",
          "genders",
          "marital_status",
          "marital_statuses",
          "i_manager_id",
          "item_manager_id",
          "stores",
          "syllables");

  /** A list gets repeated values once so many draws have found no new one. */
  private static final int DRAWS_FOR_A_NEW_VALUE = 50;

  private final Random random;
  private final double scale;
  private final Map<String, String> definitions = new HashMap<>();
  private final Map<String, List<String>> values = new HashMap<>();
  private final Map<String, List<String>> files = new HashMap<>();

  Substitutions(long seed, double scale) {
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.scale = scale;
  }

  void define(String name, String expression) {
    definitions.put(name.toUpperCase(Locale.ROOT), expression.strip());
  }

  /** Replaces each {@code [NAME]}, and each {@code [NAME.2]} of a list. */
  String apply(String text) {
    return NAME.matcher(text)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(
                    valuesOf(name.group(1).toUpperCase(Locale.ROOT))
                        .get(name.group(2) == null ? 0 : Integer.parseInt(name.group(2)) - 1)));
  }

  private List<String> valuesOf(String name) {
    List<String> known = values.get(name);
    if (known == null) {
      String expression = requireNonNull(definitions.get(name), name);
      Matcher call = CALL.matcher(expression);
      known =
          call.matches() && call.group(1).equals("ulist")
              ? distinct(arguments(call.group(2)))
              : List.of(evaluate(expression));
      values.put(name, known);
    }
    return known;
  }

  private List<String> distinct(List<String> arguments) {
    List<String> list = new ArrayList<>();
    while (list.size() < number(arguments.getLast())) {
      list.add(
          Stream.generate(() -> evaluate(arguments.getFirst()))
              .limit(DRAWS_FOR_A_NEW_VALUE)
              .filter(value -> !list.contains(value))
              .findFirst()
              .orElseGet(list::getFirst));
    }
    return list;
  }

  private String evaluate(String expression) {
    Matcher quotient = QUOTIENT.matcher(expression);
    Matcher call = CALL.matcher(expression);
    if (quotient.matches()) {
      return String.valueOf(number(quotient.group(1)) / number(quotient.group(2)));
    } else if (!call.matches()) {
      return apply(expression.replace("+\"", "\"").replace("\"", ""));
    }
    List<String> arguments = arguments(call.group(2));
    String first = arguments.getFirst();
    return switch (call.group(1).toLowerCase(Locale.ROOT)) {
      case "random" -> String.valueOf(random.nextInt(number(first), number(arguments.get(1)) + 1));
      case "text" -> pick(arguments).replaceFirst("(?s)[^\"]*\"([^\"]*)\".*", "$1");
      case "date" ->
          pick(date(first).datesUntil(date(arguments.get(1)).plusDays(1)).toList()).toString();
      case "dist" -> field(weighted(rows(evaluate(first))), arguments.get(1));
      case "distmember" -> field(rows(first).get(number(arguments.get(1)) - 1), arguments.get(2));
      case "rowcount" -> String.valueOf(rowCount(evaluate(first).toLowerCase(Locale.ROOT)));
      default -> throw new IllegalArgumentException(expression);
    };
  }

  private long rowCount(String name) {
    return switch (name) {
      case "categories" -> rows(name).size();
      case "active_cities" ->
          Math.max(1, PseudoTableScalingInfos.ACTIVE_CITIES.getRowCountForScale(scale));
      case "active_counties", "active_states" ->
          Math.max(1, PseudoTableScalingInfos.ACTIVE_COUNTIES.getRowCountForScale(scale));
      default -> new Scaling(scale).getRowCount(Table.getTable(name));
    };
  }

  private LocalDate date(String expression) {
    return LocalDate.parse(evaluate(expression), DateTimeFormatter.ofPattern("u-M-d", Locale.ROOT));
  }

  private int number(String expression) {
    return Integer.parseInt(evaluate(expression));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /**
   * One of a distribution's rows, each of which is values, a colon and weights. It goes by the
   * first weight.
   */
  private String weighted(List<String> rows) {
    int[] sums =
        rows.stream()
            .mapToInt(row -> Integer.parseInt(field(row.substring(row.lastIndexOf(':') + 1), "1")))
            .toArray();
    Arrays.parallelPrefix(sums, Integer::sum);
    int drawn = random.nextInt(sums[sums.length - 1]);
    return rows.get((int) Arrays.stream(sums).filter(sum -> sum <= drawn).count());
  }

  private String field(String row, String number) {
    return Splitter.onPattern("[,:]")
        .trimResults()
        .splitToList(row)
        .get(number(number) - 1)
        .replace("'", "''");
  }

  private List<String> rows(String distribution) {
    return files.computeIfAbsent(
        distribution,
        name ->
            read("io/trino/tpcds/distribution/" + FILES.getOrDefault(name, name) + ".dst")
                .lines()
                .filter(line -> !line.isBlank())
                .toList());
  }

  /** A text from a library's jar, without its comments. */
  static String read(String resource) {
    try {
      return Resources.toString(Resources.getResource(resource), StandardCharsets.ISO_8859_1)
          .replaceAll("--.*", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> arguments(String text) {
    return Query.splitAtCommas(text);
  }
}
