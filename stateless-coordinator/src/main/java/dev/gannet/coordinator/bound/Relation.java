package dev.gannet.coordinator.bound;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.plan.SetCall;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.plan.WindowSpec;
import dev.gannet.core.storage.StoredColumn;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A bound query. Views and singly read CTEs are already expanded. */
public sealed interface Relation {
  List<Variable> outputs();

  /** The relations that it reads, other than by subqueries and by sharing. */
  default List<Relation> inputs() {
    return List.of();
  }

  /** A relation with one input, which gives that input's columns unless it says otherwise. */
  sealed interface Unary extends Relation {
    Relation input();

    @Override
    default List<Variable> outputs() {
      return input().outputs();
    }

    @Override
    default List<Relation> inputs() {
      return List.of(input());
    }
  }

  /** Gives a variable the value of an expression. */
  record Assignment(Variable variable, Scalar value) {}

  /** All columns of a table, each as the output at its position. */
  record Scan(
      int tableOid, String table, String alias, List<StoredColumn> columns, List<Variable> outputs)
      implements Relation {}

  /** Rows of expressions. A SELECT without FROM reads one row of none. */
  record Values(List<List<Scalar>> rows, List<Variable> outputs) implements Relation {}

  /** The rows for which a condition is true. */
  record Filter(Relation input, Scalar condition) implements Unary {}

  /** Gives only its assignments. One may pass an input variable on, by assigning it to itself. */
  record Project(Relation input, List<Assignment> assignments) implements Unary {
    @Override
    public List<Variable> outputs() {
      return assignments.stream().map(Assignment::variable).toList();
    }
  }

  /**
   * The rows of set-returning calls for each input row, as further columns.
   *
   * @param values the calls' columns, then the ordinality's if it is asked for
   */
  record Generate(
      Relation input,
      List<Scalar> operands,
      List<SetCall> calls,
      boolean ordinality,
      List<Variable> values)
      implements Unary {
    @Override
    public List<Variable> outputs() {
      return Stream.concat(input.outputs().stream(), values.stream()).toList();
    }
  }

  /** Adds a column for each window call. The spec's columns are indexes into the operands. */
  record Window(Relation input, List<Scalar> operands, WindowSpec spec, List<Variable> values)
      implements Unary {
    @Override
    public List<Variable> outputs() {
      return Stream.concat(input.outputs().stream(), values.stream()).toList();
    }
  }

  /**
   * An aggregate computed for each of some sets of its keys, with NULL for the other keys.
   *
   * @param sets the positions of each set's keys
   * @param number a further column: the position of the row's set, as a bigint
   */
  record GroupingSets(Aggregate aggregate, List<Set<Integer>> sets, Variable number)
      implements Relation {
    @Override
    public List<Variable> outputs() {
      return Stream.concat(aggregate.outputs().stream(), Stream.of(number)).toList();
    }

    @Override
    public List<Relation> inputs() {
      return List.of(aggregate);
    }
  }

  /**
   * A recursive union. Both terms have exactly the outputs' types, and the step reads the work
   * table.
   */
  record Recursion(
      int table, String name, Relation initial, Relation step, boolean all, List<Variable> outputs)
      implements Relation {
    @Override
    public List<Relation> inputs() {
      return List.of(initial, step);
    }
  }

  /** Within the step of a {@link Recursion}, the rows of the round before. */
  record WorkTable(int table, String name, List<Variable> outputs) implements Relation {}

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

    @Override
    public List<Relation> inputs() {
      return List.of(left, right);
    }
  }

  /**
   * One aggregate, over the rows for which {@code filter} is true.
   *
   * @param arguments those of the function, then any that only order the rows or tell them apart
   * @param order by indexes into the arguments
   */
  record Measure(
      Variable variable,
      Signature function,
      List<Scalar> arguments,
      boolean distinct,
      List<SortKey> order,
      Scalar filter) {
    public Measure(
        Variable variable,
        Signature function,
        List<Scalar> arguments,
        boolean distinct,
        Scalar filter) {
      this(variable, function, arguments, distinct, List.of(), filter);
    }
  }

  /** GROUP BY, and DISTINCT. It gives the keys, then the measures. */
  record Aggregate(Relation input, List<Assignment> keys, List<Measure> measures) implements Unary {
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
  record Sort(Relation input, List<Ordering> keys) implements Unary {}

  /** OFFSET and LIMIT, as bigints. NULL skips none, or takes all. */
  record Limit(Relation input, Scalar offset, Scalar count) implements Unary {}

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
