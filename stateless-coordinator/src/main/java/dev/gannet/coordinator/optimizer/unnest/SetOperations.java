package dev.gannet.coordinator.optimizer.unnest;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Assignment;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Expresses set operations by UNION ALL and grouping, which treats NULLs as equal as they do. */
final class SetOperations {
  private SetOperations() {}

  static Rel translate(
      Workspace workspace,
      Relation.SetOperation operation,
      List<Rel> inputs,
      List<Column> outputs) {
    boolean isUnion = operation.kind() == Relation.SetOperation.Kind.UNION;
    if (isUnion && operation.all()) {
      return Rel.Union.of(inputs, outputs);
    }
    List<Column> values = workspace.newColumns(outputs);
    List<Assignment> keys = new ArrayList<>();
    for (int i = 0; i < outputs.size(); i++) {
      keys.add(new Assignment(outputs.get(i), values.get(i)));
    }
    if (isUnion) {
      return new Rel.Aggregate(Rel.Union.of(inputs, values), keys, List.of());
    }
    Column isLeft = workspace.newColumn(SqlType.BOOL);
    Rel tagged =
        Rel.Union.of(
            List.of(
                inputs.get(0).extend(List.of(workspace.assign(Expr.Literal.TRUE))),
                inputs.get(1).extend(List.of(workspace.assign(Expr.Literal.FALSE)))),
            Stream.concat(values.stream(), Stream.of(isLeft)).toList());
    Column left = workspace.newColumn(SqlType.INT8);
    Column right = workspace.newColumn(SqlType.INT8);
    Rel counted =
        new Rel.Aggregate(
            tagged,
            keys,
            List.of(
                Rel.Measure.countRows(left, isLeft),
                Rel.Measure.countRows(right, Exprs.not(isLeft))));
    boolean intersect = operation.kind() == Relation.SetOperation.Kind.INTERSECT;
    if (operation.all()) {
      Expr copies =
          intersect
              ? new Expr.Apply(Form.LEAST, List.of(left, right), SqlType.INT8)
              : Exprs.bigintOperator("-", left, right);
      return Rel.Generate.series(
          counted, Exprs.bigint(1), copies, workspace.newColumn(SqlType.INT8));
    }
    return counted.filter(
        Exprs.and(
            Exprs.compare(Comparison.GT, left, Exprs.bigint(0)),
            Exprs.compare(intersect ? Comparison.GT : Comparison.EQ, right, Exprs.bigint(0))));
  }
}
