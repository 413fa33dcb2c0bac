package dev.gannet.coordinator.optimizer.calcite;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableBiMap;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.functions.evaluation.Effects;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.ImmutableBitSet;

/** Translates the algebra to Calcite's. The fields of a result are the relation's outputs. */
final class ToCalcite {
  static final ImmutableBiMap<Rel.Join.Kind, JoinRelType> JOIN_TYPES =
      ImmutableBiMap.of(
          Rel.Join.Kind.INNER, JoinRelType.INNER,
          Rel.Join.Kind.LEFT, JoinRelType.LEFT,
          Rel.Join.Kind.FULL, JoinRelType.FULL);

  private final RelOptCluster cluster;
  private final RexBridge expressions;
  private int opaqueCount;

  ToCalcite(RelOptCluster cluster, RexBridge expressions) {
    this.cluster = cluster;
    this.expressions = expressions;
  }

  RelNode translate(Rel rel) {
    if (rel instanceof Rel.Filter filter) {
      return filter(filter);
    }
    if (PushDown.isWideUnion(rel)) {
      return new OpaqueRel(cluster, rel, opaqueCount++, List.of());
    }
    if (rel.inputs().isEmpty() || rel.isVolatile()) {
      return opaque(rel);
    }
    return switch (rel) {
      case Rel.Project project -> project(project.input(), project.expressions());
      case Rel.Join join when JOIN_TYPES.containsKey(join.kind()) ->
          LogicalJoin.create(
              translate(join.left()),
              translate(join.right()),
              List.of(),
              expressions.condition(join.condition(), join.outputs()),
              Set.of(),
              requireNonNull(JOIN_TYPES.get(join.kind())));
      case Rel.Aggregate aggregate when !aggregate.keys().isEmpty() -> aggregate(aggregate);
      case Rel.Union union when union.inputs().size() > 1 ->
          LogicalUnion.create(
              IntStream.range(0, union.inputs().size())
                  .mapToObj(i -> project(union.inputs().get(i), union.sources().get(i)))
                  .toList(),
              true);
      default -> opaque(rel);
    };
  }

  private RelNode opaque(Rel rel) {
    return new OpaqueRel(
        cluster, rel, opaqueCount++, rel.inputs().stream().map(this::translate).toList());
  }

  /** Volatile conjuncts stay where they are, and the others move without them. */
  private RelNode filter(Rel.Filter filter) {
    if (!filter.isVolatile()) {
      return LogicalFilter.create(
          translate(filter.input()), expressions.toRex(filter.condition(), filter.outputs()));
    }
    List<Expr> conjuncts = filter.condition().conjuncts();
    Rel input =
        filter
            .input()
            .filter(
                Expr.and(conjuncts.stream().filter(each -> !Effects.isVolatile(each)).toList()));
    return opaque(input.filter(Expr.and(conjuncts.stream().filter(Effects::isVolatile).toList())));
  }

  private RelNode project(Rel input, List<? extends Expr> values) {
    List<Column> fields = input.outputs();
    return LogicalProject.create(
        translate(input),
        List.of(),
        values.stream().map(value -> expressions.toRex(value, fields)).toList(),
        (List<String>) null,
        Set.of());
  }

  /** Calcite's aggregates read columns, so a projection computes all their expressions in order. */
  private RelNode aggregate(Rel.Aggregate aggregate) {
    int field = aggregate.keys().size();
    List<AggregateCall> calls = new ArrayList<>();
    for (Rel.Measure measure : aggregate.measures()) {
      int fields =
          measure.arguments().size() + (measure.filter().equals(Expr.Literal.TRUE) ? 0 : 1);
      // The filter goes as a last argument: Calcite would insist that it is never NULL.
      calls.add(
          AggregateCall.create(
              SqlParserPos.ZERO,
              new OpaqueAggregate(measure),
              false,
              false,
              false,
              List.of(),
              IntStream.range(field, field + fields).boxed().toList(),
              -1,
              null,
              RelCollations.EMPTY,
              Calcite.type(measure.column().type()),
              null));
      field += fields;
    }
    return LogicalAggregate.create(
        project(aggregate.input(), aggregate.expressions()),
        List.of(),
        ImmutableBitSet.range(aggregate.keys().size()),
        null,
        calls);
  }
}
