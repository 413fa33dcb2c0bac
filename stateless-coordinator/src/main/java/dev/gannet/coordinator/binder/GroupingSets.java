package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.GroupBy;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Binds a GROUP BY clause to its keys, and expands it to the sets of them that rows are grouped by.
 */
final class GroupingSets {
  private static final int MAX_SETS = 4096;
  private static final int MAX_CUBE = 12;

  private final Targets targets;
  private final Equivalence equivalence;
  private final List<Scalar> keys = new ArrayList<>();
  private final List<Set<Integer>> sets;

  GroupingSets(@Nullable GroupBy clause, Targets targets, Equivalence equivalence) {
    this.targets = targets;
    this.equivalence = equivalence;
    List<Set<Integer>> all = List.of(Set.of());
    for (GroupBy.Item item : clause == null ? List.<GroupBy.Item>of() : clause.items()) {
      all = product(all, expand(item));
    }
    sets = clause != null && clause.distinct() ? all.stream().distinct().toList() : all;
  }

  List<Scalar> keys() {
    return keys;
  }

  /** For each set, the positions of its keys. */
  List<Set<Integer>> sets() {
    return sets;
  }

  private List<Set<Integer>> expand(GroupBy.Item item) {
    List<Set<Integer>> expanded = new ArrayList<>();
    switch (item) {
      case GroupBy.Keys(List<Expression> expressions) -> expanded.add(set(expressions));
      case GroupBy.Rollup(List<Expression> expressions) -> {
        checkCount(expressions.size() + 1L);
        expanded.add(Set.of());
        for (Expression key : expressions) {
          expanded.addFirst(union(expanded.getFirst(), set(List.of(key))));
        }
      }
      case GroupBy.Cube(List<Expression> expressions, int position) -> {
        if (expressions.size() > MAX_CUBE) {
          throw SqlError.of(SqlState.TOO_MANY_COLUMNS, "CUBE is limited to %d elements", MAX_CUBE)
              .at(position);
        }
        expanded.add(Set.of());
        for (Expression key : expressions) {
          expanded = product(expanded, List.of(set(List.of(key)), Set.of()));
        }
      }
      case GroupBy.Sets(List<GroupBy.Item> items) -> {
        for (GroupBy.Item inner : items) {
          expanded.addAll(expand(inner));
          checkCount(expanded.size());
        }
      }
    }
    return expanded;
  }

  /** {@code (a, b)} stands for {@code a, b}. */
  private Set<Integer> set(List<Expression> expressions) {
    Set<Integer> set = new HashSet<>();
    for (Expression expression : expressions) {
      if (expression instanceof Expression.Row row) {
        set.addAll(set(row.fields()));
      } else {
        set.add(position(targets.groupKey(expression)));
      }
    }
    return set;
  }

  private int position(Scalar key) {
    for (int i = 0; i < keys.size(); i++) {
      if (equivalence.same(keys.get(i), key)) {
        return i;
      }
    }
    keys.add(key);
    SelectBinder.checkWidth(keys.size());
    return keys.size() - 1;
  }

  private static List<Set<Integer>> product(List<Set<Integer>> left, List<Set<Integer>> right) {
    checkCount((long) left.size() * right.size());
    List<Set<Integer>> product = new ArrayList<>();
    left.forEach(first -> right.forEach(second -> product.add(union(first, second))));
    return product;
  }

  private static Set<Integer> union(Set<Integer> first, Set<Integer> second) {
    Set<Integer> both = new HashSet<>(first);
    both.addAll(second);
    return both;
  }

  private static void checkCount(long sets) {
    if (sets > MAX_SETS) {
      throw SqlError.of(
          SqlState.STATEMENT_TOO_COMPLEX, "too many grouping sets present (maximum %d)", MAX_SETS);
    }
  }
}
