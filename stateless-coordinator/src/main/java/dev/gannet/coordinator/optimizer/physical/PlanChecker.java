package dev.gannet.coordinator.optimizer.physical;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.AggregateCall;
import dev.gannet.core.plan.JoinKey;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Checks that operators read columns that exist and have the types that they expect. */
public final class PlanChecker {
  private final Set<Integer> checked = new HashSet<>();

  private PlanChecker() {}

  /** Raises an internal error for a broken plan, before it can give a wrong answer. */
  public static void check(PlanNode root) {
    new PlanChecker().visit(root);
  }

  private void visit(PlanNode node) {
    if (!checked.add(node.id())) {
      require(node instanceof PlanNode.Shared, node, "its id is not unique");
      return;
    }
    node.inputs().forEach(this::visit);
    List<SqlType> input = node.inputs().stream().flatMap(each -> each.types().stream()).toList();
    switch (node) {
      case PlanNode.Scan scan ->
          reads(
              node,
              scan.columns().stream().map(StoredColumn::type).toList(),
              List.of(scan.filter()));
      case PlanNode.Values values ->
          values
              .rows()
              .forEach(
                  row -> {
                    reads(node, List.of(), row);
                    gives(node, row.stream().map(Expr::type).toList());
                  });
      case PlanNode.Filter filter -> reads(node, input, List.of(filter.condition()));
      case PlanNode.Project project -> reads(node, input, project.expressions());
      case PlanNode.Generate generate -> reads(node, input, generate.operands());
      case PlanNode.Window window -> {
        window.spec().partition().forEach(key -> typeAt(node, input, key));
        window.spec().order().forEach(key -> typeAt(node, input, key.column()));
        window
            .spec()
            .calls()
            .forEach(call -> call.arguments().forEach(argument -> typeAt(node, input, argument)));
      }
      case PlanNode.Join join -> join(join, input);
      case PlanNode.Aggregate aggregate -> aggregate(aggregate, input);
      case PlanNode.Sort sort -> {
        sort.keys().forEach(key -> typeAt(node, input, key.column()));
        reads(node, List.of(), List.of(sort.limit()));
      }
      case PlanNode.Limit limit -> reads(node, List.of(), List.of(limit.offset(), limit.count()));
      case PlanNode.Append _, PlanNode.Recursion _ ->
          node.inputs().forEach(each -> gives(node, each.types()));
      case PlanNode.Receive _,
          PlanNode.WorkTable _,
          PlanNode.CopyInput _,
          PlanNode.ParseText _,
          PlanNode.Shared _,
          PlanNode.Write _ -> {}
    }
  }

  private static void join(PlanNode.Join join, List<SqlType> input) {
    reads(join, input, List.of(join.residual(), join.test()));
    for (JoinKey key : join.keys()) {
      SqlType probe = typeAt(join, join.probe().types(), key.probeColumn());
      SqlType build = typeAt(join, join.build().types(), key.buildColumn());
      require(
          probe.representation() == build.representation(), join, "its keys cannot be compared");
    }
    List<SqlType> available = new ArrayList<>(input);
    available.add(SqlType.BOOL);
    gives(join, join.outputs().stream().map(output -> typeAt(join, available, output)).toList());
  }

  private static void aggregate(PlanNode.Aggregate aggregate, List<SqlType> input) {
    aggregate.keys().forEach(key -> typeAt(aggregate, input, key));
    if (aggregate.phase() != PlanNode.Aggregate.Phase.FINAL) {
      for (AggregateCall call : aggregate.calls()) {
        call.arguments().forEach(argument -> typeAt(aggregate, input, argument));
        require(
            call.filterColumn() == AggregateCall.NO_FILTER
                || typeAt(aggregate, input, call.filterColumn()).kind() == TypeKind.BOOL,
            aggregate,
            "its filter is not a boolean");
      }
    }
  }

  private static void reads(PlanNode node, List<SqlType> input, List<Expr> expressions) {
    for (Expr expression : expressions) {
      Exprs.forEachColumn(
          expression,
          column ->
              require(
                  typeAt(node, input, column.index()).kind() == column.type().kind(),
                  node,
                  "it reads a column as another type"));
    }
  }

  private static void gives(PlanNode node, List<SqlType> actual) {
    List<SqlType> declared = node.types();
    require(
        declared.size() == actual.size()
            && IntStream.range(0, actual.size())
                .allMatch(i -> declared.get(i).kind() == actual.get(i).kind()),
        node,
        "it gives other types than it declares");
  }

  private static SqlType typeAt(PlanNode node, List<SqlType> types, int column) {
    require(column >= 0 && column < types.size(), node, "it reads a column that does not exist");
    return types.get(column);
  }

  private static void require(boolean holds, PlanNode node, String problem) {
    if (!holds) {
      throw SqlError.internal(
          "invalid plan at %s %d: %s", node.getClass().getSimpleName(), node.id(), problem);
    }
  }
}
