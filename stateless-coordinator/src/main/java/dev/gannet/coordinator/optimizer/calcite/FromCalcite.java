package dev.gannet.coordinator.optimizer.calcite;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Assignment;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.coordinator.optimizer.simplify.Simplifier;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;

/** Translates Calcite's algebra back to ours, and simplifies what its rules have put together. */
final class FromCalcite {
  /** A relation, and its column for each of Calcite's fields. */
  private record Result(Rel rel, List<Column> fields) {}

  private final Workspace workspace;
  private final RexBridge expressions;

  FromCalcite(Workspace workspace, RexBridge expressions) {
    this.workspace = workspace;
    this.expressions = expressions;
  }

  /** A relation that gives the node's fields as these columns. */
  Rel translate(RelNode node, List<Column> outputs) {
    Result result = translate(node);
    if (result.fields().equals(outputs) && result.rel().outputs().equals(outputs)) {
      return result.rel();
    }
    List<Assignment> renames =
        IntStream.range(0, outputs.size())
            .mapToObj(i -> new Assignment(outputs.get(i), result.fields().get(i)))
            .toList();
    if (result.rel() instanceof Rel.Project project && !project.isVolatile()) {
      Map<Integer, Expr> values = new HashMap<>();
      project.assignments().forEach(each -> values.put(each.column().index(), each.value()));
      return new Rel.Project(
          project.input(),
          renames.stream()
              .map(each -> each.map(value -> Exprs.substitute(value, values)))
              .toList());
    }
    return new Rel.Project(result.rel(), renames);
  }

  private Result translate(RelNode node) {
    return switch (node) {
      case OpaqueRel opaque -> opaque(opaque);
      case Filter filter -> {
        Result input = translate(filter.getInput());
        yield new Result(
            input.rel().filter(condition(filter.getCondition(), input.fields())), input.fields());
      }
      case Project project -> project(project);
      case Join join -> join(join);
      case Aggregate aggregate -> aggregate(aggregate);
      case Union union -> union(union);
      default ->
          throw SqlError.internal("Calcite made an unknown operator: %s", node.getRelTypeName());
    };
  }

  private Expr condition(RexNode condition, List<Column> fields) {
    return Simplifier.simplifyCondition(expressions.toExpr(condition, fields));
  }

  private Result opaque(OpaqueRel opaque) {
    Rel original = opaque.original();
    List<Rel> inputs = new ArrayList<>();
    for (int i = 0; i < opaque.getInputs().size(); i++) {
      inputs.add(translate(opaque.getInput(i), original.inputs().get(i).outputs()));
    }
    return new Result(
        inputs.isEmpty() ? original : original.withInputs(inputs), original.outputs());
  }

  private Result project(Project project) {
    Result input = translate(project.getInput());
    List<Assignment> assignments = new ArrayList<>();
    for (RexNode rex : project.getProjects()) {
      Expr value = Simplifier.simplify(expressions.toExpr(rex, input.fields()));
      assignments.add(
          value instanceof Column column ? Assignment.keep(column) : workspace.assign(value));
    }
    boolean onlyPicks = assignments.stream().allMatch(each -> each.value() instanceof Column);
    return new Result(
        onlyPicks
            ? input.rel()
            : new Rel.Project(input.rel(), assignments.stream().distinct().toList()),
        Assignment.columns(assignments));
  }

  private Result join(Join join) {
    Result left = translate(join.getLeft());
    Result right = translate(join.getRight());
    List<Column> fields = Stream.concat(left.fields().stream(), right.fields().stream()).toList();
    Expr condition = condition(join.getCondition(), fields);
    return new Result(
        join.getJoinType() == JoinRelType.RIGHT
            ? new Rel.Join(Rel.Join.Kind.LEFT, right.rel(), left.rel(), condition)
            : new Rel.Join(
                requireNonNull(ToCalcite.JOIN_TYPES.inverse().get(join.getJoinType())),
                left.rel(),
                right.rel(),
                condition),
        fields);
  }

  private Result aggregate(Aggregate aggregate) {
    Result input = translate(aggregate.getInput());
    List<Assignment> keys =
        aggregate.getGroupSet().asList().stream()
            .map(field -> workspace.assign(input.fields().get(field)))
            .toList();
    List<Rel.Measure> measures = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      Rel.Measure original = ((OpaqueAggregate) call.getAggregation()).measure();
      List<Expr> fields = call.getArgList().stream().<Expr>map(input.fields()::get).toList();
      int arguments = original.arguments().size();
      measures.add(
          new Rel.Measure(
              original.column(),
              original.function(),
              fields.subList(0, arguments),
              original.distinct(),
              original.order(),
              fields.size() > arguments ? fields.getLast() : Expr.Literal.TRUE));
    }
    Rel rel = new Rel.Aggregate(input.rel(), keys, measures);
    return new Result(rel, rel.outputs());
  }

  private Result union(Union union) {
    List<Result> inputs = union.getInputs().stream().map(this::translate).toList();
    List<Column> outputs = workspace.newColumns(inputs.getFirst().fields());
    return new Result(
        new Rel.Union(
            inputs.stream().map(Result::rel).toList(),
            inputs.stream().map(Result::fields).toList(),
            outputs),
        outputs);
  }
}
