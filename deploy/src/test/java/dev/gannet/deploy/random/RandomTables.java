package dev.gannet.deploy.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small tables of random rows, each written in several parts so that executors share it. */
record RandomTables(List<String> statements, List<Names.Table> tables) {
  private static final List<Integer> SIZES = List.of(0, 2, 5, 7, 9, 12, 20);

  private static final Map<Type, List<String>> COLUMN_TYPES =
      Map.of(
          Type.INT, List.of("integer", "bigint", "smallint"),
          Type.EDGE, List.of("bigint"),
          Type.NUMERIC, List.of("numeric", "numeric(25,3)"),
          Type.FLOAT, List.of("float8", "real"),
          Type.TEXT, List.of("text", "varchar(40)", "char(30)"),
          Type.BOOL, List.of("boolean"),
          Type.DATE, List.of("date"));

  static RandomTables generate(Dice dice) {
    RandomTables result = new RandomTables(new ArrayList<>(), new ArrayList<>());
    SIZES.forEach(rows -> result.add(dice, rows));
    return result;
  }

  private void add(Dice dice, int rows) {
    String name = "t" + rows;
    List<Names.Value> columns = new ArrayList<>();
    List<String> definitions = new ArrayList<>();
    List<Boolean> nullable = new ArrayList<>();
    for (Type type : Stream.concat(Stream.of(Type.INT), Stream.of(Type.values())).toList()) {
      columns.add(
          new Names.Value(
              type.name().toLowerCase(Locale.ROOT).substring(0, 1) + columns.size(), type, true));
      nullable.add(!dice.oneIn(5));
      definitions.add(
          columns.getLast().sql()
              + " "
              + dice.pick(COLUMN_TYPES.get(type))
              + (nullable.getLast() ? "" : " NOT NULL"));
    }
    tables.add(new Names.Table(name, columns));
    statements.add("CREATE TABLE %s (%s)".formatted(name, String.join(", ", definitions)));
    Supplier<String> row =
        () ->
            IntStream.range(0, columns.size())
                .mapToObj(
                    i ->
                        nullable.get(i) && dice.oneIn(5)
                            ? "NULL"
                            : columns.get(i).type().quoted(dice))
                .collect(Collectors.joining(", ", "(", ")"));
    for (int left = rows; left > 0; ) {
      int count = 1 + dice.below(Math.min(left, 4));
      statements.add(
          "INSERT INTO "
              + name
              + " VALUES "
              + Stream.generate(row).limit(count).collect(Collectors.joining(", ")));
      left -= count;
    }
  }
}
