package dev.gannet.coordinator.optimizer.calcite;

import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.core.expression.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.tools.RelBuilderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Moves conditions below one of our own operators, if they only read columns that it passes on from
 * its first input, and it treats each row of that input on its own.
 */
final class FilterOpaqueTransposeRule extends RelRule<RelRule.Config> {
  private record Settings(
      RelBuilderFactory relBuilderFactory,
      @Nullable String description,
      OperandTransform operandSupplier)
      implements Config {
    @Override
    public RelOptRule toRule() {
      return new FilterOpaqueTransposeRule(this);
    }

    @Override
    public Config withRelBuilderFactory(RelBuilderFactory factory) {
      return new Settings(factory, description, operandSupplier);
    }

    @Override
    public Config withDescription(@Nullable String text) {
      return new Settings(relBuilderFactory, text, operandSupplier);
    }

    @Override
    public Config withOperandSupplier(OperandTransform operands) {
      return new Settings(relBuilderFactory, description, operands);
    }
  }

  static final Config CONFIG =
      new Settings(
          Calcite.BUILDERS,
          null,
          filter ->
              filter
                  .operand(Filter.class)
                  .oneInput(
                      input ->
                          input
                              .operand(OpaqueRel.class)
                              .predicate(rel -> passesRows(rel.original()))
                              .anyInputs()));

  private FilterOpaqueTransposeRule(Config config) {
    super(config);
  }

  /** Filtering first would change which rows a limit picks, and what an aggregate gives. */
  private static boolean passesRows(Rel rel) {
    return switch (rel) {
      case Rel.Filter _, Rel.Project _, Rel.Generate _, Rel.Sort _, Rel.Window _ -> true;
      case Rel.Join join -> join.kind() != Rel.Join.Kind.FULL;
      case Rel.Scan _,
          Rel.Values _,
          Rel.Shared _,
          Rel.Limit _,
          Rel.Aggregate _,
          Rel.Union _,
          Rel.Recursion _,
          Rel.WorkTable _ ->
          false;
    };
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    Filter filter = call.rel(0);
    OpaqueRel opaque = call.rel(1);
    Rel original = opaque.original();
    List<Expr> below = List.copyOf(original.inputs().getFirst().outputs());
    List<? extends Expr> values =
        original instanceof Rel.Project ? original.expressions() : original.outputs();
    // A window's results stay the same only if whole partitions are dropped.
    Predicate<Expr> passed =
        original instanceof Rel.Window window ? window.partitionKeys()::contains : _ -> true;
    List<Integer> sources =
        values.stream().map(value -> passed.test(value) ? below.indexOf(value) : -1).toList();
    RexShuttle toInput =
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef reference) {
            return new RexInputRef(sources.get(reference.getIndex()), reference.getType());
          }
        };
    List<RexNode> moving = new ArrayList<>();
    List<RexNode> staying = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
      if (RelOptUtil.InputFinder.bits(conjunct).asList().stream()
          .allMatch(field -> sources.get(field) >= 0)) {
        moving.add(conjunct.accept(toInput));
      } else {
        staying.add(conjunct);
      }
    }
    if (!moving.isEmpty()) {
      List<RelNode> inputs = new ArrayList<>(opaque.getInputs());
      inputs.set(0, call.builder().push(inputs.getFirst()).filter(moving).build());
      call.transformTo(
          call.builder().push(opaque.copy(opaque.getTraitSet(), inputs)).filter(staying).build());
    }
  }
}
