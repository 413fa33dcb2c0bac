package dev.gannet.executor.task;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Stage;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.JoinKey;
import dev.gannet.core.plan.JoinKind;
import dev.gannet.core.plan.Motion;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.type.Representation;
import dev.gannet.executor.join.JoinRules;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the scans that each join's keys can filter. It follows a key down the probe side, wherever
 * dropping a row early changes nothing that the join would have kept. The outcome depends on the
 * plan alone, so all executors agree on it. A scan waits for its filters; that cannot deadlock, as
 * a join's build side never depends on its probe side.
 */
final class FilterRoutes {
  /**
   * One key of one join.
   *
   * @param exchanged whether the filter must hold the keys of all the join's executors, because the
   *     join is partitioned and the scan is below a motion
   */
  record Origin(int join, int key, boolean exchanged) {}

  /** A scan's column that an origin filters. */
  record Route(Origin origin, int scan, int column) {}

  private final Map<Integer, Stage> stages;
  private final boolean checkpointed;
  private final Repeatability repeatability;
  private final Set<Route> routes = new LinkedHashSet<>();
  private final Set<Integer> visited = new HashSet<>();

  private FilterRoutes(Map<Integer, Stage> stages, boolean checkpointed) {
    this.stages = stages;
    this.checkpointed = checkpointed;
    repeatability = new Repeatability(stages);
  }

  static List<Route> find(Map<Integer, Stage> stages, boolean checkpointed) {
    FilterRoutes finder = new FilterRoutes(stages, checkpointed);
    stages.values().forEach(stage -> finder.visit(stage.fragment().root(), stage));
    return List.copyOf(finder.routes);
  }

  private void visit(PlanNode node, Stage stage) {
    if (!visited.add(node.id())) {
      return;
    }
    if (node instanceof PlanNode.Join join && JoinRules.ignoresUnmatchedProbeRows(join.kind())) {
      for (int i = 0; i < join.keys().size(); i++) {
        JoinKey key = join.keys().get(i);
        if (!key.nullsEqual()
            && join.build().types().get(key.buildColumn()).representation()
                == Representation.LONG) {
          boolean whole =
              stage.senders().size() == 1 || isBroadcast(join.build(), key.buildColumn());
          // A checkpoint that a filter has thinned must still do if the join is run again.
          boolean crosses = !checkpointed || repeatability.holdsFor(join.build());
          new Descent(new Origin(join.id(), i, false), whole, crosses ? stage.senders() : List.of())
              .into(join.probe(), key.probeColumn());
        }
      }
    }
    node.inputs().forEach(input -> visit(input, stage));
  }

  private boolean isBroadcast(PlanNode node, int column) {
    if (node instanceof PlanNode.Project project
        && project.expressions().get(column) instanceof Expr.Column input) {
      return isBroadcast(project.input(), input.index());
    }
    return node instanceof PlanNode.Receive receive
        && stageOf(receive).fragment().motion() instanceof Motion.Broadcast;
  }

  private Stage stageOf(PlanNode.Receive receive) {
    return requireNonNull(stages.get(receive.fragment()));
  }

  private final class Descent {
    private final Origin origin;
    private final boolean hasAllKeys;

    /** It goes below the motions of the stages that have just these senders. */
    private final List<NodeId> executors;

    Descent(Origin origin, boolean hasAllKeys, List<NodeId> executors) {
      this.origin = origin;
      this.hasAllKeys = hasAllKeys;
      this.executors = executors;
    }

    void into(PlanNode node, int column) {
      switch (node) {
        case PlanNode.Scan scan ->
            routes.add(new Route(origin, scan.id(), scan.outputs().get(column)));
        case PlanNode.Filter filter -> into(filter.input(), column);
        case PlanNode.Project project -> {
          if (project.expressions().get(column) instanceof Expr.Column input) {
            into(project.input(), input.index());
          }
        }
        case PlanNode.Aggregate aggregate -> {
          if (column < aggregate.keys().size()) {
            into(aggregate.input(), aggregate.keys().get(column));
          }
        }
        case PlanNode.Append append -> append.inputs().forEach(input -> into(input, column));
        case PlanNode.Join join -> intoJoin(join, join.outputs().get(column));
        case PlanNode.Receive receive -> {
          Stage sending = stageOf(receive);
          if (!executors.isEmpty() && Set.copyOf(sending.senders()).equals(Set.copyOf(executors))) {
            new Descent(new Origin(origin.join(), origin.key(), !hasAllKeys), hasAllKeys, executors)
                .into(sending.fragment().root(), column);
          }
        }
        // Limits count rows, and other readers need all of a shared input.
        case PlanNode.Limit _,
            PlanNode.Sort _,
            PlanNode.Shared _,
            PlanNode.Generate _,
            PlanNode.Window _,
            PlanNode.Recursion _,
            PlanNode.WorkTable _,
            PlanNode.Values _,
            PlanNode.CopyInput _,
            PlanNode.ParseText _,
            PlanNode.Write _ -> {}
      }
    }

    private void intoJoin(PlanNode.Join join, int column) {
      int probeWidth = join.probe().types().size();
      JoinKind kind = join.kind();
      // Where every row given has a match, the other side's equal key can be filtered too.
      boolean matchesOnly =
          kind == JoinKind.INNER || kind == JoinKind.PROBE_SEMI || kind == JoinKind.BUILD_SEMI;
      if (column < probeWidth && !JoinRules.givesBuildRows(kind)) {
        into(join.probe(), column);
      } else if (column >= probeWidth && JoinRules.ignoresUnmatchedProbeRows(kind)) {
        into(join.build(), column - probeWidth);
      }
      for (JoinKey key : matchesOnly ? join.keys() : List.<JoinKey>of()) {
        if (key.probeColumn() == column) {
          into(join.build(), key.buildColumn());
        } else if (key.buildColumn() == column - probeWidth) {
          into(join.probe(), key.probeColumn());
        }
      }
    }
  }
}
