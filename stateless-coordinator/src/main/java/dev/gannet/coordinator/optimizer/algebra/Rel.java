package dev.gannet.coordinator.optimizer.algebra;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.plan.SetCall;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.plan.WindowSpec;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.evaluation.Effects;
import dev.gannet.functions.set.SetFunctions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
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

  /** Whether it or anything below it evaluates a volatile function. */
  default boolean holdsVolatile() {
    return isVolatile() || inputs().stream().anyMatch(Rel::holdsVolatile);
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

  /**
   * The rows of set-returning calls for each input row, as further columns.
   *
   * @param values the calls' columns, then the ordinality's if it is asked for
   */
  record Generate(
      Rel input, List<Expr> operands, List<SetCall> calls, boolean ordinality, List<Column> values)
      implements Unary {
    /** Repeats each row for the bigints from a start through a stop. */
    public static Generate series(Rel input, Expr start, Expr stop, Column value) {
      Signature function = Signature.of(SetFunctions.SERIES, TypeKind.INT8, TypeKind.INT8);
      SetCall call = new SetCall(function, List.of(0, 1), List.of(SqlType.INT8));
      return new Generate(input, List.of(start, stop), List.of(call), false, List.of(value));
    }

    /** Whether it is one {@code generate_series}, whose arguments are the operands. */
    public boolean isSeries() {
      return calls.size() == 1 && calls.getFirst().function().name().equals(SetFunctions.SERIES);
    }

    @Override
    public List<Column> outputs() {
      return concat(input.outputs(), values);
    }

    @Override
    public Rel withInput(Rel input) {
      return new Generate(input, operands, calls, ordinality, values);
    }

    @Override
    public List<Expr> expressions() {
      return operands;
    }

    public Generate map(UnaryOperator<Expr> mapping) {
      return new Generate(
          input, operands.stream().map(mapping).toList(), calls, ordinality, values);
    }
  }

  /** Adds a column for each window call. The spec's columns are indexes into the operands. */
  record Window(Rel input, List<Expr> operands, WindowSpec spec, List<Column> values)
      implements Unary {
    @Override
    public List<Column> outputs() {
      return concat(input.outputs(), values);
    }

    @Override
    public Rel withInput(Rel input) {
      return new Window(input, operands, spec, values);
    }

    @Override
    public List<Expr> expressions() {
      return operands;
    }

    public Window map(UnaryOperator<Expr> mapping) {
      return new Window(input, operands.stream().map(mapping).toList(), spec, values);
    }

    public List<Expr> partitionKeys() {
      return spec.partition().stream().map(operands::get).toList();
    }

    /** With its partitions cut further by some keys. */
    public Window within(List<? extends Expr> keys) {
      List<Integer> added =
          IntStream.range(operands.size(), operands.size() + keys.size()).boxed().toList();
      return new Window(
          input,
          concat(operands, keys),
          new WindowSpec(concat(added, spec.partition()), spec.order(), spec.calls()),
          values);
    }
  }

  /**
   * A recursive union.
   *
   * @param terms the initial rows and the step, which reads the {@link WorkTable} of this number
   */
  record Recursion(int table, String name, Union terms, boolean all) implements Rel {
    @Override
    public List<Column> outputs() {
      return terms.outputs();
    }

    @Override
    public List<Rel> inputs() {
      return terms.inputs();
    }

    @Override
    public Rel withInputs(List<Rel> inputs) {
      return new Recursion(table, name, new Union(inputs, terms.sources(), terms.outputs()), all);
    }

    @Override
    public List<Expr> expressions() {
      return terms.expressions();
    }
  }

  /** Within the step of a {@link Recursion}, the rows of the round before. */
  record WorkTable(int table, String name, List<Column> outputs) implements Rel {}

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

  /**
   * One aggregate, over the rows for which {@code filter} is true.
   *
   * @param order by indexes into the arguments, which may be more than the function takes
   */
  record Measure(
      Column column,
      Signature function,
      List<Expr> arguments,
      boolean distinct,
      List<SortKey> order,
      Expr filter) {
    private static final Signature COUNT_ROWS = Signature.of("count");
    private static final Set<String> COUNTS =
        Set.of("count", "regr_count", "approx_count_distinct");

    public Measure(
        Column column, Signature function, List<Expr> arguments, boolean distinct, Expr filter) {
      this(column, function, arguments, distinct, List.of(), filter);
    }

    public static Measure countRows(Column column, Expr filter) {
      return new Measure(column, COUNT_ROWS, List.of(), false, filter);
    }

    /** Whether it is 0 for no rows. All other aggregates are then NULL. */
    public boolean counts() {
      return COUNTS.contains(function.name());
    }

    public Measure as(Column other) {
      return new Measure(other, function, arguments, distinct, order, filter);
    }

    public Measure map(UnaryOperator<Expr> mapping) {
      return new Measure(
          column,
          function,
          arguments.stream().map(mapping).toList(),
          distinct,
          order,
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
