package dev.gannet.coordinator.optimizer.calcite;

import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.core.expression.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.rules.FilterAggregateTransposeRule;
import org.apache.calcite.rel.rules.FilterJoinRule.FilterIntoJoinRule.FilterIntoJoinRuleConfig;
import org.apache.calcite.rel.rules.FilterJoinRule.JoinConditionPushRule.JoinConditionPushRuleConfig;
import org.apache.calcite.rel.rules.FilterMergeRule;
import org.apache.calcite.rel.rules.FilterProjectTransposeRule;
import org.apache.calcite.rel.rules.FilterSetOpTransposeRule;
import org.apache.calcite.rel.rules.ProjectMergeRule;

/**
 * Moves each condition as far down as it can go, and on the way turns outer joins into inner ones
 * where a condition rejects their unmatched rows.
 */
public final class PushDown {
  private static final int MAX_BRANCHES = 8;

  /** In a class of its own, so that queries with nothing to move do not load Calcite. */
  private static final class Rules {
    static final HepProgram PROGRAM =
        HepProgram.builder()
            .addMatchOrder(HepMatchOrder.DEPTH_FIRST)
            .addRuleCollection(
                Stream.of(
                        FilterMergeRule.Config.DEFAULT,
                        FilterIntoJoinRuleConfig.DEFAULT,
                        JoinConditionPushRuleConfig.DEFAULT,
                        FilterProjectTransposeRule.Config.DEFAULT,
                        FilterAggregateTransposeRule.Config.DEFAULT,
                        FilterSetOpTransposeRule.Config.DEFAULT,
                        FilterOpaqueTransposeRule.CONFIG,
                        ProjectMergeRule.Config.DEFAULT)
                    .<RelOptRule>map(rule -> rule.withRelBuilderFactory(Calcite.BUILDERS).toRule())
                    .toList())
            .build();

    private Rules() {}
  }

  private PushDown() {}

  /** An equivalent relation with the same outputs. */
  public static Rel apply(Workspace workspace, Rel rel) {
    if (!hasMovableCondition(rel)) {
      return rel;
    }
    RexBridge expressions = new RexBridge();
    HepPlanner planner = new HepPlanner(Rules.PROGRAM);
    planner.setRoot(new ToCalcite(Calcite.newCluster(), expressions).translate(rel));
    return intoWideUnions(
        workspace,
        new FromCalcite(workspace, expressions).translate(planner.findBestExp(), rel.outputs()));
  }

  /**
   * Each step of Calcite's costs as much as its whole plan is large, so it gets such branches one
   * by one.
   */
  static boolean isWideUnion(Rel rel) {
    return rel instanceof Rel.Union union && union.inputs().size() > MAX_BRANCHES;
  }

  private static Rel intoWideUnions(Workspace workspace, Rel rel) {
    Rel below = rel instanceof Rel.Filter filter && !filter.isVolatile() ? filter.input() : rel;
    if (!isWideUnion(below)) {
      return rel.mapInputs(input -> intoWideUnions(workspace, input));
    }
    Rel.Union union = (Rel.Union) below;
    Expr condition = rel instanceof Rel.Filter filter ? filter.condition() : Expr.Literal.TRUE;
    List<Rel> branches = new ArrayList<>();
    for (Rel branch : union.inputs()) {
      List<Expr.Column> sources = union.sources().get(branches.size());
      Expr own =
          condition.rewrite(
              node ->
                  node instanceof Expr.Column column
                      ? sources.get(union.outputs().indexOf(column))
                      : node);
      branches.add(apply(workspace, branch.filter(own)));
    }
    return union.withInputs(branches);
  }

  private static boolean hasMovableCondition(Rel rel) {
    return (rel instanceof Rel.Filter filter && !filter.input().inputs().isEmpty())
        || (rel instanceof Rel.Join join && !join.condition().equals(Expr.Literal.TRUE))
        || rel.inputs().stream().anyMatch(PushDown::hasMovableCondition);
  }
}
