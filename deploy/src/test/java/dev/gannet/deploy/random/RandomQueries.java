package dev.gannet.deploy.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random queries that have one right answer, as a bag of rows. */
final class RandomQueries {
  private final Dice dice;
  private final Names names;
  private final int nesting;

  /** The nesting is how many more levels of queries there may be. */
  RandomQueries(Dice dice, Names names, int nesting) {
    this.dice = dice;
    this.names = names;
    this.nesting = Math.max(0, nesting);
  }

  String query(List<Type> types) {
    return switch (dice.below(nesting > 0 ? 24 : 18)) {
      case 0 -> "VALUES " + String.join(", ", dice.some(3, () -> "(" + list(types, names) + ")"));
      case 1, 2 -> limited(types);
      case 18, 19, 20 ->
          "(%s) %s%s (%s)"
              .formatted(
                  inner().query(types),
                  dice.pick("UNION", "INTERSECT", "EXCEPT"),
                  dice.pick("", " ALL"),
                  inner().query(types));
      case 21, 22 -> with(types);
      case 23 -> recursive(types);
      default -> select(types);
    };
  }

  /** A query of at most one row and one column. */
  String oneValue(Type type) {
    if (dice.oneIn(3)) {
      return select(List.of(type)) + totalOrder(1) + " LIMIT 1" + dice.maybe(4, () -> " OFFSET 1");
    }
    RandomFrom.Item from = new RandomFrom(dice, names, nesting).clause();
    Names rows = names.with(from.columns());
    return "SELECT "
        + new RandomCalls(dice, rows, nesting).aggregate(type).sql()
        + " FROM "
        + from.sql()
        + where(rows);
  }

  private RandomQueries inner() {
    return new RandomQueries(dice, names, nesting - 1);
  }

  private String list(List<Type> types, Names visible) {
    RandomExpressions expressions = new RandomExpressions(dice, visible, nesting);
    return types.stream().map(expressions::of).collect(Collectors.joining(", "));
  }

  private String totalOrder(int columns) {
    RandomCalls calls = new RandomCalls(dice, names, 0);
    return IntStream.rangeClosed(1, columns)
        .mapToObj(i -> i + calls.direction())
        .collect(Collectors.joining(", ", " ORDER BY ", ""));
  }

  private String limited(List<Type> types) {
    String count =
        dice.oneIn(5)
            ? "(SELECT count(*) FROM " + dice.pick(names.tables()).name() + ")"
            : String.valueOf(dice.below(5));
    String offset = dice.maybe(3, () -> " OFFSET " + dice.below(3));
    String rows = select(types);
    return switch (dice.below(4)) {
      case 0 -> rows + totalOrder(1) + " FETCH FIRST " + count + " ROWS WITH TIES";
      case 1 ->
          "SELECT DISTINCT ON (1) * FROM ("
              + rows
              + ") "
              + dice.name("r")
              + " ("
              + RandomFrom.columnList(types)
              + ")"
              + totalOrder(types.size());
      default -> rows + totalOrder(types.size()) + " LIMIT " + count + offset;
    };
  }

  private String with(List<Type> types) {
    List<Type> columns = dice.some(3, dice::type);
    String name = dice.name("w");
    String definition =
        dice.pick("", "", "MATERIALIZED ", "NOT MATERIALIZED ")
            + "("
            + inner().query(columns)
            + ")";
    return reading("WITH", name, columns, definition, types);
  }

  private String recursive(List<Type> types) {
    List<Type> carried = dice.some(2, dice::type);
    List<Type> columns = Stream.concat(Stream.of(Type.INT), carried.stream()).toList();
    String name = dice.name("w");
    Function<Names, String> values =
        visible ->
            carried.stream()
                .map(type -> type.cast(new RandomExpressions(dice, visible, nesting - 1).of(type)))
                .collect(Collectors.joining(", "));
    RandomFrom.Item first = new RandomFrom(dice, names, 0).clause();
    RandomFrom.Item joined = new RandomFrom(dice, names, 0).clause();
    List<Names.Value> last = RandomFrom.numbered(name + ".", columns);
    Optional<String> equality =
        dice.oneIn(3)
            ? Optional.empty()
            : new RandomExpressions(dice, names, 0).equality(last, joined.columns());
    Names step = equality.isPresent() ? names.with(last).and(joined.columns()) : names.with(last);
    String definition =
        "(SELECT 0, %s FROM %s UNION%s SELECT %s%s.c0 + 1, %s FROM %s%s WHERE %s.c0 < 2)"
            .formatted(
                values.apply(names.with(first.columns())),
                first.sql(),
                dice.pick("", " ALL"),
                dice.maybe(5, () -> "DISTINCT "),
                name,
                values.apply(step),
                name,
                equality
                    .map(on -> dice.pick(" JOIN ", " LEFT JOIN ") + joined.sql() + " ON " + on)
                    .orElse(""),
                name);
    return reading("WITH RECURSIVE", name, columns, definition, types);
  }

  private String reading(
      String keyword, String name, List<Type> columns, String definition, List<Type> types) {
    Names visible = names.and(new Names.Table(name, RandomFrom.numbered("", columns)));
    return "%s %s (%s) AS %s %s"
        .formatted(
            keyword,
            name,
            RandomFrom.columnList(columns),
            definition,
            new RandomQueries(dice, visible, nesting - 1).select(types));
  }

  private String select(List<Type> types) {
    RandomFrom.Item from = new RandomFrom(dice, names, nesting).clause();
    Names rows = names.with(from.columns());
    String clauses = " FROM " + from.sql() + where(rows);
    if (dice.oneIn(3)) {
      List<Names.Value> groups = new ArrayList<>();
      clauses += groupBy(rows, types, groups);
      rows = names.with(groups);
      if (dice.oneIn(4)) {
        clauses += " HAVING " + new RandomExpressions(dice, rows, nesting).condition();
      }
    }
    RandomCalls calls = new RandomCalls(dice, rows, nesting);
    RandomExpressions expressions = new RandomExpressions(dice, rows, nesting);
    boolean windows = dice.oneIn(5) && !rows.own().isEmpty();
    String targets =
        types.stream()
            .map(
                type -> windows && !dice.oneIn(3) ? calls.window(type).sql() : expressions.of(type))
            .collect(Collectors.joining(", "));
    return "SELECT " + dice.maybe(8, () -> "DISTINCT ") + targets + clauses;
  }

  private String where(Names rows) {
    RandomExpressions expressions = new RandomExpressions(dice, rows, nesting);
    List<String> conditions = new ArrayList<>();
    if (dice.oneIn(2)) {
      expressions.equality(rows.outer(), rows.own()).ifPresent(conditions::add);
    }
    if (dice.oneIn(2)) {
      conditions.add(expressions.condition());
    }
    return conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
  }

  /** The clause. Adds to {@code groups} the keys and some aggregates of the types. */
  private String groupBy(Names rows, List<Type> types, List<Names.Value> groups) {
    RandomCalls calls = new RandomCalls(dice, rows, nesting);
    types.forEach(type -> groups.add(calls.aggregate(type)));
    if (dice.oneIn(5)) {
      return " GROUP BY ()";
    }
    List<Names.Value> keys = dice.some(3, () -> key(rows));
    groups.addAll(keys);
    List<String> written = keys.stream().map(Names.Value::sql).toList();
    String all = String.join(", ", written);
    if (!dice.oneIn(3)) {
      return " GROUP BY " + all;
    }
    groups.add(new Names.Value("GROUPING(" + all + ")", Type.INT, false));
    return " GROUP BY "
        + dice.maybe(5, () -> "DISTINCT ")
        + dice.pick(
            "ROLLUP (" + all + ")",
            "CUBE (" + all + ")",
            written.getFirst() + ", ROLLUP (" + all + ")",
            "GROUPING SETS ((" + all + "), " + dice.pick(written) + ", (), ())",
            "GROUPING SETS (" + all + ")");
  }

  private Names.Value key(Names rows) {
    Names.Value column = dice.pick(rows.own());
    if (!dice.oneIn(4)) {
      return column;
    }
    String fallback = column.type().literal(dice);
    return new Names.Value(
        dice.pick("nullif(", "coalesce(") + column.sql() + ", " + fallback + ")",
        column.type(),
        false);
  }
}
