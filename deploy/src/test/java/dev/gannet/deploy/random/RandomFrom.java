package dev.gannet.deploy.random;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random FROM clauses. */
final class RandomFrom {
  /** A FROM item and the columns that it brings. */
  record Item(String sql, List<Names.Value> columns) {}

  private final Dice dice;
  private final Names names;
  private final int nesting;

  RandomFrom(Dice dice, Names names, int nesting) {
    this.dice = dice;
    this.names = names;
    this.nesting = nesting;
  }

  Item clause() {
    return tree(dice.pick(nesting > 0 ? List.of(1, 1, 2, 2, 2, 3, 4) : List.of(1, 1, 1, 2)));
  }

  private Item tree(int leaves) {
    if (leaves == 1) {
      return leaf(names, "");
    }
    int onRight = dice.oneIn(4) ? 1 + dice.below(leaves - 1) : 1;
    Item left = tree(leaves - onRight);
    String kind =
        dice.pick(
            "JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "CROSS JOIN");
    boolean lateral =
        onRight == 1 && !kind.equals("RIGHT JOIN") && !kind.equals("FULL JOIN") && dice.oneIn(3);
    Item right = lateral ? leaf(names.with(left.columns()), "LATERAL ") : tree(onRight);
    List<Names.Value> both =
        Stream.concat(left.columns().stream(), right.columns().stream()).toList();
    String on =
        kind.equals("CROSS JOIN")
            ? ""
            : " ON " + condition(left, right, both, kind.equals("FULL JOIN"));
    return new Item("(%s %s %s%s)".formatted(left.sql(), kind, right.sql(), on), both);
  }

  /** PostgreSQL needs an equality for a full join. */
  private String condition(Item left, Item right, List<Names.Value> both, boolean full) {
    RandomExpressions expressions =
        new RandomExpressions(dice, names.with(both), dice.oneIn(3) ? nesting : 0);
    Optional<String> equality = expressions.equality(left.columns(), right.columns());
    if (equality.isPresent() && (full || !dice.oneIn(4))) {
      return equality.get() + dice.maybe(3, () -> " AND " + expressions.condition());
    }
    return full || dice.oneIn(4) ? "true" : expressions.condition();
  }

  private Item leaf(Names visible, String lateral) {
    String alias = dice.name("r");
    if (dice.oneIn(12)) {
      String stop = new RandomExpressions(dice, visible, 0).of(Type.INT);
      return new Item(
          "generate_series(1, %s %% 4) WITH ORDINALITY %s (c0, c1)".formatted(stop, alias),
          numbered(alias + ".", List.of(Type.INT, Type.INT)));
    } else if (!lateral.isEmpty() || (nesting > 0 && dice.oneIn(3))) {
      List<Type> types =
          Stream.concat(Stream.of(Type.INT), dice.some(3, dice::type).stream()).toList();
      String query = new RandomQueries(dice, visible.nested(), nesting - 1).query(types);
      return new Item(
          "%s(%s) %s (%s)".formatted(lateral, query, alias, columnList(types)),
          numbered(alias + ".", types));
    }
    Names.Table table = dice.pick(names.tables());
    return new Item(
        table.name() + " " + alias,
        table.columns().stream()
            .map(column -> new Names.Value(alias + "." + column.sql(), column.type(), true))
            .toList());
  }

  static List<Names.Value> numbered(String prefix, List<Type> types) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> new Names.Value(prefix + "c" + i, types.get(i), true))
        .toList();
  }

  static String columnList(List<Type> types) {
    return numbered("", types).stream().map(Names.Value::sql).collect(Collectors.joining(", "));
  }
}
