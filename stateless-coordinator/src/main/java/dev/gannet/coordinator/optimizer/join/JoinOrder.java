package dev.gannet.coordinator.optimizer.join;

import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.coordinator.optimizer.calcite.JoinEnumerator;
import dev.gannet.coordinator.optimizer.calcite.PushDown;
import dev.gannet.coordinator.optimizer.cost.Estimator;
import java.util.Optional;

/** Reorders every tree of joins in a relation whose conditions have been pushed down. */
public final class JoinOrder {
  private final Workspace workspace;
  private final Estimator estimator;

  public JoinOrder(Workspace workspace, Estimator estimator) {
    this.workspace = workspace;
    this.estimator = estimator;
  }

  public Rel apply(Rel rel) {
    if (!JoinGraph.isJoinTree(rel)) {
      return rel.mapInputs(this::apply);
    }
    JoinGraph graph = new JoinGraph(rel);
    DisjunctionFilters.apply(graph);
    TransitiveFilters.apply(graph);
    graph.mapInputs(
        input -> apply(input instanceof Rel.Filter ? PushDown.apply(workspace, input) : input));
    JoinTrees trees = new JoinTrees(graph, estimator);
    Optional<JoinTrees.Tree> cheapest =
        graph.inputs().size() > 2 ? JoinEnumerator.cheapest(trees) : Optional.empty();
    Rel joined = trees.finish(cheapest.orElseGet(() -> GreedyOrder.order(trees)));
    return new Rel.Project(
        joined,
        rel.outputs().stream()
            .map(column -> new Rel.Assignment(column, graph.valueOf(column)))
            .toList());
  }
}
