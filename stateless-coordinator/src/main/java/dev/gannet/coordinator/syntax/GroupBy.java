package dev.gannet.coordinator.syntax;

import java.util.List;

/**
 * A GROUP BY clause.
 *
 * @param distinct whether equal grouping sets count once
 */
public record GroupBy(boolean distinct, List<GroupBy.Item> items) {
  /** Something that stands for one or more grouping sets. */
  public sealed interface Item {}

  /** One set: an expression, a row of them, or none. */
  public record Keys(List<Expression> keys) implements Item {}

  /** ROLLUP. Each expression may be a row. */
  public record Rollup(List<Expression> keys) implements Item {}

  /** CUBE. Each expression may be a row. */
  public record Cube(List<Expression> keys, int position) implements Item {}

  /** GROUPING SETS. */
  public record Sets(List<Item> items) implements Item {}
}
