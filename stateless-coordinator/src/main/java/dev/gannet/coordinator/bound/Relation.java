package dev.gannet.coordinator.bound;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.storage.StoredColumn;
import java.util.List;
import java.util.stream.Stream;

/** A bound query. Views and singly read CTEs are already expanded. */
public sealed interface Relation {
  List<Variable> outputs();

  /** Gives a variable the value of an expression. */
  record Assignment(Variable variable, Scalar value) {}

  /** All columns of a table, each as the output at its position. */
  record Scan(
      int tableOid, String table, String alias, List<StoredColumn> columns, List<Variable> outputs)
      implements Relation {}

  /** Rows of expressions. A SELECT without FROM reads one row of none. */
  record Values(List<List<Scalar>> rows, List<Variable> outputs) implements Relation {}

  /** The rows for which a condition is true. */
  record Filter(Relation input, Scalar condition) implements Relation {
    @Override
    public List<Variable> outputs() {
      return input.outputs();
    }
  }

  /** Gives only its assignments. One may pass an input variable on, by assigning it to itself. */
  record Project(Relation input, List<Assignment> assignments) implements Relation {
    @Override
    public List<Variable> outputs() {
      return assignments.stream().map(Assignment::variable).toList();
    }
  }

  /** {@code generate_series} for each input row, as a further column. */
  record Series(Relation input, Scalar start, Scalar stop, Scalar step, Variable value)
      implements Relation {
    @Override
    public List<Variable> outputs() {
      return Stream.concat(input.outputs().stream(), Stream.of(value)).toList();
    }
  }

  /** A join. It is lateral if its right side reads variables of its left. */
  record Join(Join.Kind kind, Relation left, Relation right, Scalar condition) implements Relation {
    /** Which sides keep their unmatched rows. */
    public enum Kind {
      INNER,
      LEFT,
      RIGHT,
      FULL
    }

    @Override
    public List<Variable> outputs() {
      return Stream.concat(left.outputs().stream(), right.outputs().stream()).toList();
    }
  }

  /** One aggregate, over the rows for which {@code filter} is true. */
  record Measure(
      Variable variable,
      Signature function,
      List<Scalar> arguments,
      boolean distinct,
      Scalar filter) {}

  /** GROUP BY, and DISTINCT. It gives the keys, then the measures. */
  record Aggregate(Relation input, List<Assignment> keys, List<Measure> measures)
      implements Relation {
    @Override
    public List<Variable> outputs() {
      return Stream.concat(
              keys.stream().map(Assignment::variable), measures.stream().map(Measure::variable))
          .toList();
    }
  }

  /** One key of an ordering. */
  record Ordering(Variable variable, boolean descending, boolean nullsFirst) {}

  /** ORDER BY. */
  record Sort(Relation input, List<Ordering> keys) implements Relation {
    @Override
    public List<Variable> outputs() {
      return input.outputs();
    }
  }

  /** OFFSET and LIMIT, as bigints. NULL skips none, or takes all. */
  record Limit(Relation input, Scalar offset, Scalar count) implements Relation {
    @Override
    public List<Variable> outputs() {
      return input.outputs();
    }
  }

  /** Combines inputs by position; each has exactly the outputs' types. A UNION may have many. */
  record SetOperation(
      SetOperation.Kind kind, boolean all, List<Relation> inputs, List<Variable> outputs)
      implements Relation {
    /** The SQL keyword. */
    public enum Kind {
      UNION,
      INTERSECT,
      EXCEPT
    }
  }

  /**
   * One reading of a CTE that is read more than once or declared MATERIALIZED. Every reading has
   * the same id and the same uncorrelated definition, and its own outputs, by position.
   */
  record Shared(int id, String name, Relation definition, List<Variable> outputs)
      implements Relation {}
}
