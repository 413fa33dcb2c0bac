package dev.gannet.coordinator.optimizer.calcite;

import dev.gannet.coordinator.optimizer.algebra.Rel;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/**
 * One of our operators that Calcite's rules must leave alone, though not its inputs. Its fields,
 * and those of its inputs, are the outputs of the original ones in their order.
 */
final class OpaqueRel extends AbstractRelNode {
  private final Rel original;

  /** Makes copies equal to each other and to nothing else. */
  private final int identity;

  private final List<RelNode> inputs;

  OpaqueRel(RelOptCluster cluster, Rel original, int identity, List<RelNode> inputs) {
    super(cluster, cluster.traitSet());
    this.original = original;
    this.identity = identity;
    this.inputs = new ArrayList<>(inputs);
  }

  Rel original() {
    return original;
  }

  @Override
  public List<RelNode> getInputs() {
    return List.copyOf(inputs);
  }

  @Override
  public void replaceInput(int ordinal, RelNode input) {
    inputs.set(ordinal, input);
    recomputeDigest();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> newInputs) {
    return new OpaqueRel(getCluster(), original, identity, newInputs);
  }

  @Override
  protected RelDataType deriveRowType() {
    return Calcite.rowType(original.outputs());
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    for (int i = 0; i < inputs.size(); i++) {
      writer.input("input" + i, inputs.get(i));
    }
    return writer.item("identity", identity);
  }
}
