package dev.gannet.core.plan;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A physical operator. Its id is unique in the query, and names it in profiles and split requests.
 * Rows keep their order from a {@link Sort}, {@link Values} or ordered {@link Receive} up through
 * filters, projections, set-returning calls, limits and gathers from one sender.
 */
public sealed interface PlanNode {
  int id();

  List<SqlType> types();

  default List<PlanNode> inputs() {
    return List.of();
  }

  /** A node with one input, which gives that input's columns unless it says otherwise. */
  sealed interface Unary extends PlanNode {
    PlanNode input();

    @Override
    default List<SqlType> types() {
      return input().types();
    }

    @Override
    default List<PlanNode> inputs() {
      return List.of(input());
    }
  }

  /**
   * Reads the splits that the coordinator hands out for this id.
   *
   * @param filter over {@code columns}
   * @param outputs the indexes of the columns to give
   * @param fileOrder if not empty, the ids of all its files: one driver gives their rows in order
   */
  record Scan(
      int id,
      String table,
      List<StoredColumn> columns,
      Expr filter,
      List<Integer> outputs,
      List<Long> fileOrder)
      implements PlanNode {
    /** One whose rows may come in any order. */
    public Scan(
        int id, String table, List<StoredColumn> columns, Expr filter, List<Integer> outputs) {
      this(id, table, columns, filter, outputs, List.of());
    }

    @Override
    public List<SqlType> types() {
      return outputs.stream().map(index -> columns.get(index).type()).toList();
    }
  }

  /** Rows of expressions that read no column. Every executor that runs it gives all the rows. */
  record Values(int id, List<SqlType> types, List<List<Expr>> rows) implements PlanNode {}

  /**
   * The rows that a fragment sends here.
   *
   * @param order if not empty, each sender sends in this order, and their streams are merged
   */
  record Receive(int id, int fragment, List<SqlType> types, List<SortKey> order)
      implements PlanNode {}

  /**
   * The root of a fragment that the coordinator itself sends: pieces of a COPY's input, one to a
   * row, each the number of its first line and its bytes, cut between records.
   */
  record CopyInput(int id) implements PlanNode {
    @Override
    public List<SqlType> types() {
      return List.of(SqlType.INT8, SqlType.TEXT);
    }
  }

  /** Parses the rows of a {@link CopyInput} into these columns, checking those that bar NULL. */
  record ParseText(
      int id, PlanNode input, String table, List<StoredColumn> columns, TextFormat format)
      implements Unary {
    @Override
    public List<SqlType> types() {
      return columns.stream().map(StoredColumn::type).toList();
    }
  }

  /** The rows for which a condition is true. */
  record Filter(int id, PlanNode input, Expr condition) implements Unary {}

  /** One column for each expression. */
  record Project(int id, PlanNode input, List<Expr> expressions) implements Unary {
    @Override
    public List<SqlType> types() {
      return expressions.stream().map(Expr::type).toList();
    }
  }

  /**
   * Repeats each input row for the rows of its set-returning calls, whose columns follow the
   * input's. The calls run in step, and one that ends early gives NULLs.
   *
   * @param ordinality whether a last column counts the rows of each input row, from 1
   */
  record Generate(
      int id, PlanNode input, List<Expr> operands, List<SetCall> calls, boolean ordinality)
      implements Unary {
    @Override
    public List<SqlType> types() {
      List<SqlType> types = new ArrayList<>(input.types());
      calls.forEach(call -> types.addAll(call.types()));
      if (ordinality) {
        types.add(SqlType.INT8);
      }
      return types;
    }
  }

  /** Adds a column for each window call. All rows of a partition must be on one executor. */
  record Window(int id, PlanNode input, WindowSpec spec) implements Unary {
    @Override
    public List<SqlType> types() {
      return Stream.concat(input.types().stream(), spec.calls().stream().map(WindowCall::type))
          .toList();
    }
  }

  /**
   * The initial rows, then those of the step for as long as it gives any. The step runs on one
   * executor, and once distributed has no motion but below a {@link Shared}.
   *
   * @param table names the {@link WorkTable} that holds the rows of the round before
   * @param all whether rows that have been given are given again
   */
  record Recursion(
      int id, int table, PlanNode initial, PlanNode step, boolean all, List<SqlType> types)
      implements PlanNode {
    @Override
    public List<PlanNode> inputs() {
      return List.of(initial, step);
    }
  }

  /** Within the step of a {@link Recursion}, the rows of the round before. */
  record WorkTable(int id, int table, List<SqlType> types) implements PlanNode {}

  /**
   * Matches rows on keys and a residual condition; without keys it is a nested loop. Executors
   * derive runtime filters from it themselves.
   *
   * @param residual over the probe columns followed by the build columns
   * @param test over the same, for {@link JoinKind#MARK}; otherwise true
   * @param outputs indexes into the probe columns, then the build columns, then the mark
   */
  record Join(
      int id,
      JoinKind kind,
      PlanNode probe,
      PlanNode build,
      List<JoinKey> keys,
      Expr residual,
      Expr test,
      List<Integer> outputs,
      List<SqlType> types)
      implements PlanNode {
    @Override
    public List<PlanNode> inputs() {
      return List.of(probe, build);
    }
  }

  /**
   * Groups rows, and gives the keys followed by each call's result. Without keys it gives one row
   * even for no input.
   */
  record Aggregate(
      int id,
      PlanNode input,
      List<Integer> keys,
      List<AggregateCall> calls,
      Phase phase,
      List<SqlType> types)
      implements Unary {
    /**
     * Which part of the work is done here. Calls with DISTINCT or an order can only be done whole.
     */
    public enum Phase {
      WHOLE,
      /** Gives each call's state columns in place of its result. A group may come out twice. */
      PARTIAL,
      /** Reads what {@link #PARTIAL} gave; the calls' arguments and filters are not used. */
      FINAL
    }
  }

  /**
   * Orders rows.
   *
   * @param limit a bigint without columns: only so many rows are needed, or all if it is NULL
   */
  record Sort(int id, PlanNode input, List<SortKey> keys, Expr limit) implements Unary {}

  /** Skips and counts rows. Both bigints read no column; NULL skips none, or takes all. */
  record Limit(int id, PlanNode input, Expr offset, Expr count) implements Unary {}

  /** The rows of all inputs. */
  record Append(int id, List<PlanNode> inputs, List<SqlType> types) implements PlanNode {}

  /**
   * An input that is computed once per executor and read wherever a node with this id stands, in
   * any fragment. All such fragments run on the same executors.
   */
  record Shared(int id, PlanNode input) implements Unary {}

  /**
   * Enforces constraints on its input, and turns it into new files and deleted positions, which the
   * task's report lists. It gives no rows, and is the root of its fragment.
   */
  record Write(int id, PlanNode input, WriteTarget target) implements Unary {
    @Override
    public List<SqlType> types() {
      return List.of();
    }
  }
}
