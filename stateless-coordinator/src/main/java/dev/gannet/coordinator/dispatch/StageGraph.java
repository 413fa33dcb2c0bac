package dev.gannet.coordinator.dispatch;

import dev.gannet.coordinator.optimizer.DistributedPlan;
import dev.gannet.core.control.Checkpoints;
import dev.gannet.core.plan.Fragment;
import dev.gannet.core.plan.Motion;
import dev.gannet.core.plan.PlanNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A plan as the things that can be checkpointed: its fragments, and the shared inputs that several
 * of them read. Such an input must be saved, since computing it again may give other rows.
 */
final class StageGraph {
  /** A receive or a shared input, and the stage whose rows it gives. */
  record Input(int node, Vertex from, boolean shared) {}

  /** One stage. */
  static final class Vertex {
    final Fragment fragment;
    final DistributedPlan.Site site;
    final List<Input> inputs = new ArrayList<>();
    final List<Integer> scans = new ArrayList<>();
    final Set<Integer> nodes = new HashSet<>();

    /** Whether it, or a stage before it, reads a shared input that other stages read too. */
    boolean sharesRows;

    private Vertex(Fragment fragment, DistributedPlan.Site site) {
      this.fragment = fragment;
      this.site = site;
    }

    boolean writes() {
      return fragment.root() instanceof PlanNode.Write;
    }

    /** Whether any number of tasks may each take any of its splits, as executors do anyway. */
    boolean isDivisible() {
      return site == DistributedPlan.Site.ALL_EXECUTORS
          && !scans.isEmpty()
          && inputs.stream()
              .allMatch(input -> input.from().fragment.motion() instanceof Motion.Broadcast);
    }
  }

  private final DistributedPlan plan;
  private final Set<Integer> shared = new HashSet<>();
  private final Map<Integer, Vertex> vertices = new LinkedHashMap<>();

  StageGraph(DistributedPlan plan) {
    this.plan = plan;
    findShared();
    vertex(plan.root().fragment(), plan.root().site());
  }

  /** Each after those that it reads. The last gives the result. */
  List<Vertex> vertices() {
    return List.copyOf(vertices.values());
  }

  /** The ids of the shared inputs that are stages. */
  Set<Integer> shared() {
    return shared;
  }

  /** Takes outer inputs first: one within a stage of its own has that stage as its reader. */
  private void findShared() {
    Map<Integer, PlanNode.Shared> innerFirst = new LinkedHashMap<>();
    Map<Integer, Set<Integer>> readers = new HashMap<>();
    for (DistributedPlan.Slice slice : plan.slices()) {
      collect(slice.fragment().root(), innerFirst);
      addReader(slice.fragment().root(), slice.fragment().id(), readers);
    }
    for (PlanNode.Shared input : List.copyOf(innerFirst.values()).reversed()) {
      Set<Integer> own = Objects.requireNonNull(readers.get(input.id()));
      int stage = own.iterator().next();
      if (own.size() > 1) {
        shared.add(input.id());
        stage = Checkpoints.outputOf(input);
      }
      addReader(input.input(), stage, readers);
    }
  }

  private static void collect(PlanNode node, Map<Integer, PlanNode.Shared> innerFirst) {
    if (!innerFirst.containsKey(node.id())) {
      node.inputs().forEach(input -> collect(input, innerFirst));
      if (node instanceof PlanNode.Shared input) {
        innerFirst.put(input.id(), input);
      }
    }
  }

  private static void addReader(PlanNode node, int stage, Map<Integer, Set<Integer>> readers) {
    if (node instanceof PlanNode.Shared) {
      readers.computeIfAbsent(node.id(), _ -> new HashSet<>()).add(stage);
    } else {
      node.inputs().forEach(input -> addReader(input, stage, readers));
    }
  }

  private Vertex vertex(Fragment fragment, DistributedPlan.Site site) {
    Vertex vertex = vertices.get(fragment.id());
    if (vertex == null) {
      vertex = new Vertex(fragment, site);
      visit(fragment.root(), vertex);
      vertex.sharesRows =
          vertex.inputs.stream().anyMatch(input -> input.shared() || input.from().sharesRows);
      vertices.put(fragment.id(), vertex);
    }
    return vertex;
  }

  private void visit(PlanNode node, Vertex vertex) {
    if (!vertex.nodes.add(node.id())) {
      return;
    } else if (node instanceof PlanNode.Receive receive) {
      DistributedPlan.Slice slice = plan.slice(receive.fragment());
      vertex.inputs.add(new Input(node.id(), vertex(slice.fragment(), slice.site()), false));
    } else if (node instanceof PlanNode.Shared input && shared.contains(input.id())) {
      Fragment own = new Fragment(Checkpoints.outputOf(input), input.input(), new Motion.Gather());
      vertex.inputs.add(new Input(node.id(), vertex(own, vertex.site), true));
    } else {
      if (node instanceof PlanNode.Scan) {
        vertex.scans.add(node.id());
      }
      node.inputs().forEach(input -> visit(input, vertex));
    }
  }
}
