package dev.gannet.coordinator.optimizer.physical;

import dev.gannet.coordinator.optimizer.algebra.Equality;
import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.cost.Estimate;
import dev.gannet.coordinator.optimizer.cost.Estimator;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.plan.JoinKey;
import dev.gannet.core.plan.JoinKind;
import dev.gannet.core.plan.PlanNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Gives one join its keys and its build side. */
final class JoinLowering {
  /** What a row costs in a hash table beyond its columns, in bytes. */
  private static final double ROW_OVERHEAD = 64;

  private final Lowering lowering;
  private final PlanNotes notes;
  private final Estimator estimator;
  private final Rel.Join join;
  private final List<Column> outputs;
  private final List<Equality> keys = new ArrayList<>();
  private final Expr residual;
  private final Expr test;
  private final boolean nullAware;

  /** The ids of the input columns that are read after the keys have matched. */
  private final BitSet carried;

  JoinLowering(
      Lowering lowering, PlanNotes notes, Estimator estimator, Rel.Join join, BitSet needed) {
    this.lowering = lowering;
    this.notes = notes;
    this.estimator = estimator;
    this.join = join;
    this.outputs = Lowering.among(join.outputs(), needed);
    BitSet leftIds = Exprs.ids(join.left().outputs());
    BitSet rightIds = Exprs.ids(join.right().outputs());
    List<Expr> others = new ArrayList<>();
    for (Expr conjunct : join.condition().conjuncts()) {
      Equality.between(conjunct, leftIds, rightIds)
          .ifPresentOrElse(keys::add, () -> others.add(conjunct));
    }
    Rel.Assignment mark = join.mark();
    Optional<Equality> membership =
        mark != null && join.condition().equals(Expr.Literal.TRUE)
            ? Equality.between(mark.value(), leftIds, rightIds).filter(key -> !key.nullsEqual())
            : Optional.empty();
    membership.ifPresent(keys::add);
    this.nullAware = membership.isPresent();
    this.residual = Expr.and(others);
    this.test = mark == null || nullAware ? Expr.Literal.TRUE : mark.value();
    this.carried = Exprs.ids(List.of(residual, test));
    carried.or(needed);
  }

  Lowered lower() {
    Lowering.Operands left =
        lowering.withOperands(join.left(), carried, keys.stream().map(Equality::left).toList());
    Lowering.Operands right =
        lowering.withOperands(join.right(), carried, keys.stream().map(Equality::right).toList());
    // In a recursion, the side that does not change is built once for all rounds.
    boolean buildLeft =
        lowering.repeats(left.lowered()) == lowering.repeats(right.lowered())
            ? buildSize(join.left()) < buildSize(join.right())
            : lowering.repeats(right.lowered());
    return switch (join.kind()) {
      case INNER -> buildLeft ? of(JoinKind.INNER, right, left) : of(JoinKind.INNER, left, right);
      case FULL ->
          buildLeft ? of(JoinKind.FULL_OUTER, right, left) : of(JoinKind.FULL_OUTER, left, right);
      case LEFT ->
          buildLeft ? of(JoinKind.BUILD_OUTER, right, left) : of(JoinKind.PROBE_OUTER, left, right);
      case SEMI ->
          buildLeft ? of(JoinKind.BUILD_SEMI, right, left) : of(JoinKind.PROBE_SEMI, left, right);
      case ANTI ->
          buildLeft ? of(JoinKind.BUILD_ANTI, right, left) : of(JoinKind.PROBE_ANTI, left, right);
      case SINGLE -> of(JoinKind.SINGLE, left, right);
      case MARK -> of(nullAware ? JoinKind.NULL_AWARE_MARK : JoinKind.MARK, left, right);
    };
  }

  private double buildSize(Rel side) {
    Estimate estimate = estimator.estimate(side);
    return estimate.rows() * (ROW_OVERHEAD + estimate.width(carried));
  }

  private Lowered of(JoinKind kind, Lowering.Operands probe, Lowering.Operands build) {
    PlanNode probeNode = probe.lowered().node();
    PlanNode buildNode = build.lowered().node();
    int probeWidth = probeNode.types().size();
    Map<Integer, Integer> positions = new HashMap<>(probe.lowered().positions());
    build.lowered().positions().forEach((id, position) -> positions.put(id, probeWidth + position));
    Rel.Assignment mark = join.mark();
    if (mark != null) {
      positions.put(mark.column().index(), probeWidth + buildNode.types().size());
    }
    Lowered pair = new Lowered(probeNode, positions);
    List<JoinKey> joinKeys =
        IntStream.range(0, keys.size())
            .mapToObj(
                i ->
                    new JoinKey(
                        probe.positions().get(i),
                        build.positions().get(i),
                        keys.get(i).nullsEqual()))
            .distinct()
            .toList();
    return Lowered.of(
        new PlanNode.Join(
            notes.newId(estimator.rows(join)),
            kind,
            probeNode,
            buildNode,
            joinKeys,
            pair.resolve(residual),
            pair.resolve(test),
            outputs.stream().map(column -> pair.position(column.index())).toList(),
            Lowering.types(outputs)),
        outputs);
  }
}
