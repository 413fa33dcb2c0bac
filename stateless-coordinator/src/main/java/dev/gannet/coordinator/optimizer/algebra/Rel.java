package dev.gannet.coordinator.optimizer.algebra;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.functions.evaluation.Effects;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A relational operator. A phase may reorder a node's outputs or add to them: they go by id. */
public sealed interface Rel {

  List<Column> outputs();

  default List<Rel> inputs() {
    return List.of();
  }

  default Rel withInputs(List<Rel> inputs) {
    return this;
  }

  /** All that it evaluates, over the columns of its inputs and of any query around it. */
  default List<Expr> expressions() {
    return List.of();
  }

  default Rel mapInputs(UnaryOperator<Rel> mapping) {
    return withInputs(inputs().stream().map(mapping).toList());
  }

  /** Whether it, apart from its inputs, evaluates a volatile function. */
  default boolean isVolatile() {
    return expressions().stream().anyMatch(Effects::isVolatile);
  }

  default Rel filter(Expr condition) {
    return condition.equals(Expr.Literal.TRUE) ? this : new Filter(this, condition);
  }

  /** Its columns and some more. */
  default Rel extend(List<Assignment> more) {
    return new Project(this, concat(outputs().stream().map(Assignment::keep).toList(), more));
  }

  private static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  /** An operator with one input, which gives that input's columns unless it says otherwise. */
  sealed interface Unary extends Rel {
    Rel input();

    Rel withInput(Rel input);

    @Override
    default List<Column> outputs() {
      return input().outputs();
    }

    @Override
    default List<Rel> inputs() {
      return List.of(input());
    }

    @Override
    default Rel withInputs(List<Rel> inputs) {
      return withInput(inputs.getFirst());
    }
  }

  /** Gives a column the value of an expression. */
  record Assignment(Column column, Expr value) {
    public static Assignment keep(Column column) {
      return new Assignment(column, column);
    }

    public static List<Column> columns(List<Assignment> assignments) {
      return assignments.stream().map(Assignment::column).toList();
    }

    public static List<Expr> values(List<Assignment> assignments) {
      return assignments.stream().map(Assignment::value).toList();
    }

    public Assignment map(UnaryOperator<Expr> mapping) {
      return new Assignment(column, mapping.apply(value));
    }
  }

  /** Some columns of a table, each as the output at its position. */
  record Scan(
      int tableOid, String table, String alias, List<StoredColumn> columns, List<Column> outputs)
      implements Rel {}

  /** Rows of expressions. */
  record Values(List<List<Expr>> rows, List<Column> outputs) implements Rel {
    public static final Values ONE_ROW = new Values(List.of(List.of()), List.of());

    @Override
    public List<Expr> expressions() {
      return rows.stream().flatMap(List::stream).toList();
    }
  }

  /**
   * One reading of a definition of the {@link Workspace}.
   *
   * @param sources for each output, the definition's column
   */
  record Shared(int id, List<Column> sources, List<Column> outputs) implements Rel {}

  /** The rows for which a condition is true. */
  record Filter(Rel input, Expr condition) implements Unary {
    @Override
    public Rel withInput(Rel input) {
      return new Filter(input, condition);
    }

    @Override
    public List<Expr> expressions() {
      return List.of(condition);
    }
  }

  /** Gives only its assignments. */
  record Project(Rel input, List<Assignment> assignments) implements Unary {
    @Override
    public List<Column> outputs() {
      return Assignment.columns(assignments);
    }

    @Override
    public Rel withInput(Rel input) {
      return new Project(input, assignments);
    }

    @Override
    public List<Expr> expressions() {
      return Assignment.values(assignments);
    }
  }

  /** {@code generate_series} for each input row, as a further column. */
  record Series(Rel input, Expr start, Expr stop, Expr step, Column value) implements Unary {
    @Override
    public List<Column> outputs() {
      return concat(input.outputs(), List.of(value));
    }

    @Override
    public Rel withInput(Rel input) {
      return new Series(input, start, stop, step, value);
    }

    @Override
    public List<Expr> expressions() {
      return List.of(start, stop, step);
    }

    public Series map(UnaryOperator<Expr> mapping) {
      return new Series(
          input, mapping.apply(start), mapping.apply(stop), mapping.apply(step), value);
    }
  }

  /**
   * A join. Its right side reads no column of its left.
   *
   * @param mark only for {@link Kind#MARK}: a column, and the test whose three-valued OR over a
   *     left row's matches it holds
   */
  record Join(Kind kind, Rel left, Rel right, Expr condition, @Nullable Assignment mark)
      implements Rel {
    /** Which rows it gives. */
    public enum Kind {
      INNER,
      LEFT,
      FULL,
      SEMI,
      ANTI,
      /** Like {@link #LEFT}, but a second match is an error. */
      SINGLE,
      MARK;

      public boolean givesRightColumns() {
        return this != SEMI && this != ANTI && this != MARK;
      }

      /** Whether it treats each left row on its own, and gives nothing for the right side alone. */
      public boolean followsLeft() {
        return this != INNER && this != FULL;
      }
    }

    public Join(Kind kind, Rel left, Rel right, Expr condition) {
      this(kind, left, right, condition, null);
    }

    @Override
    public List<Column> outputs() {
      if (mark != null) {
        return concat(left.outputs(), List.of(mark.column()));
      }
      return kind.givesRightColumns() ? concat(left.outputs(), right.outputs()) : left.outputs();
    }

    @Override
    public List<Rel> inputs() {
      return List.of(left, right);
    }

    @Override
    public Rel withInputs(List<Rel> inputs) {
      return new Join(kind, inputs.get(0), inputs.get(1), condition, mark);
    }

    @Override
    public List<Expr> expressions() {
      return mark == null ? List.of(condition) : List.of(condition, mark.value());
    }

    public Join map(UnaryOperator<Expr> mapping) {
      return new Join(
          kind, left, right, mapping.apply(condition), mark == null ? null : mark.map(mapping));
    }
  }

  /** One aggregate, over the rows for which {@code filter} is true. */
  record Measure(
      Column column, Signature function, List<Expr> arguments, boolean distinct, Expr filter) {
    private static final Signature COUNT_ROWS = Signature.of("count");

    public static Measure countRows(Column column, Expr filter) {
      return new Measure(column, COUNT_ROWS, List.of(), false, filter);
    }

    /** Whether it is 0 for no rows. All other aggregates are then NULL. */
    public boolean counts() {
      return function.name().equals(COUNT_ROWS.name());
    }

    public Measure as(Column other) {
      return new Measure(other, function, arguments, distinct, filter);
    }

    public Measure map(UnaryOperator<Expr> mapping) {
      return new Measure(
          column,
          function,
          arguments.stream().map(mapping).toList(),
          distinct,
          mapping.apply(filter));
    }
  }

  /** Groups rows. Without keys it gives one row even for no input. */
  record Aggregate(Rel input, List<Assignment> keys, List<Measure> measures) implements Unary {
    @Override
    public List<Column> outputs() {
      return concat(Assignment.columns(keys), measures.stream().map(Measure::column).toList());
    }

    @Override
    public Rel withInput(Rel input) {
      return new Aggregate(input, keys, measures);
    }

    @Override
    public List<Expr> expressions() {
      List<Expr> expressions = new ArrayList<>(Assignment.values(keys));
      for (Measure measure : measures) {
        expressions.addAll(measure.arguments());
        if (!measure.filter().equals(Expr.Literal.TRUE)) {
          expressions.add(measure.filter());
        }
      }
      return expressions;
    }
  }

  /** One key of an ordering. */
  record Ordering(Column column, boolean descending, boolean nullsFirst) {}

  /** Orders rows. */
  record Sort(Rel input, List<Ordering> keys) implements Unary {
    @Override
    public Rel withInput(Rel input) {
      return new Sort(input, keys);
    }

    @Override
    public List<Expr> expressions() {
      return keys.stream().<Expr>map(Ordering::column).toList();
    }
  }

  /** OFFSET and LIMIT, as bigints. NULL skips none, or takes all. */
  record Limit(Rel input, Expr offset, Expr count) implements Unary {
    @Override
    public Rel withInput(Rel input) {
      return new Limit(input, offset, count);
    }

    @Override
    public List<Expr> expressions() {
      return List.of(offset, count);
    }
  }

  /**
   * The rows of all inputs.
   *
   * @param sources for each input, its column for each output
   */
  record Union(List<Rel> inputs, List<List<Column>> sources, List<Column> outputs) implements Rel {
    /** Takes each input's outputs by position. */
    public static Union of(List<Rel> inputs, List<Column> outputs) {
      return new Union(inputs, inputs.stream().map(Rel::outputs).toList(), outputs);
    }

    @Override
    public Rel withInputs(List<Rel> inputs) {
      return new Union(inputs, sources, outputs);
    }

    @Override
    public List<Expr> expressions() {
      return sources.stream().<Expr>flatMap(List::stream).toList();
    }
  }
}
