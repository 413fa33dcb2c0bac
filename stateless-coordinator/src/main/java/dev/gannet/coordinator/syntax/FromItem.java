package dev.gannet.coordinator.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One source of rows in a FROM clause. */
public sealed interface FromItem {
  /** A name for an item, and for as many of its columns as are listed. */
  record Alias(Name name, List<Name> columns) {}

  /** A table, view or WITH query, and the time of its FOR SYSTEM_TIME AS OF. */
  record Named(
      QualifiedName name, @Nullable Alias alias, @Nullable Expression asOf, @Nullable Sample sample)
      implements FromItem {
    public Named(QualifiedName name, @Nullable Alias alias) {
      this(name, alias, null, null);
    }
  }

  /** TABLESAMPLE, with the seed of its REPEATABLE. */
  record Sample(QualifiedName method, List<Expression> arguments, @Nullable Expression seed) {}

  /** A query in parentheses. */
  record Derived(Query query, boolean lateral, @Nullable Alias alias) implements FromItem {}

  /** A function call, or the several of ROWS FROM. It may always read the items before it. */
  record FunctionCall(List<RowsFunction> functions, boolean ordinality, @Nullable Alias alias)
      implements FromItem {}

  /** One function in FROM, and the columns that the query defines for its records, if any. */
  record RowsFunction(Expression call, List<ColumnDefinition> columns) {}

  /** One column of a function that returns records. */
  record ColumnDefinition(Name name, TypeName type) {}

  /** A join. Only one in parentheses can have an alias. */
  record Joined(
      Kind kind, FromItem left, FromItem right, JoinCondition condition, @Nullable Alias alias)
      implements FromItem {
    /** Which sides keep their unmatched rows. */
    public enum Kind {
      INNER,
      LEFT,
      RIGHT,
      FULL
    }
  }

  /** Which pairs of rows a join matches. */
  sealed interface JoinCondition {}

  /** CROSS JOIN. */
  record Cross() implements JoinCondition {}

  /** NATURAL JOIN. */
  record Natural() implements JoinCondition {}

  /** ON. */
  record On(Expression condition) implements JoinCondition {}

  /** USING, with the optional name that qualifies just the merged columns. */
  record Using(List<Name> columns, @Nullable Name alias) implements JoinCondition {}
}
