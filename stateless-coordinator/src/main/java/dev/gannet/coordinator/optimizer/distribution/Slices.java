package dev.gannet.coordinator.optimizer.distribution;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.optimizer.DistributedPlan;
import dev.gannet.coordinator.optimizer.DistributedPlan.Site;
import dev.gannet.coordinator.optimizer.DistributedPlan.Slice;
import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.core.plan.Fragment;
import dev.gannet.core.plan.Motion;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.type.Representation;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects the fragments that motions cut off, and the estimates of the nodes that are added. */
final class Slices {
  private static final int TEXT_BYTES = 24;

  private final LogicalPlan plan;
  private final int executorCount;
  private final Map<Integer, Double> rows;
  private final List<Fragment> fragments = new ArrayList<>();
  private final List<Site> sites = new ArrayList<>();
  private int nextId;

  Slices(LogicalPlan plan, int executorCount) {
    this.plan = plan;
    this.executorCount = executorCount;
    this.rows = new HashMap<>(plan.rows());
    this.nextId = Collections.max(rows.keySet()) + 1;
  }

  int executorCount() {
    return executorCount;
  }

  /** The id of a new node that is expected to give so many rows. */
  int newId(double estimatedRows) {
    rows.put(nextId, estimatedRows);
    return nextId++;
  }

  double rows(PlanNode node) {
    return requireNonNull(rows.get(node.id()));
  }

  /** The cost of sending all of a node's rows once. */
  double bytes(PlanNode node) {
    int width = Long.BYTES;
    for (SqlType type : node.types()) {
      width += type.representation() == Representation.BYTES ? TEXT_BYTES : Long.BYTES;
    }
    return rows(node) * width;
  }

  Placed gather(Placed input) {
    return merge(input, List.of());
  }

  /** Gathers streams that are each in an order, and keeps it. */
  Placed merge(Placed input, List<SortKey> order) {
    return input.spread().isSingle()
        ? input
        : new Placed(
            cut(input.node(), site(input), new Motion.Gather(), order), Spread.Single.INSTANCE);
  }

  /** Hashes rows over the executors, or without columns deals them out. */
  Placed redistribute(Placed input, List<Integer> columns) {
    return new Placed(
        cut(input.node(), site(input), new Motion.Redistribute(columns), List.of()),
        Spread.hashed(columns));
  }

  /** A node that gives every executor all of the rows. */
  PlanNode broadcast(Placed input) {
    return cut(input.node(), site(input), new Motion.Broadcast(), List.of());
  }

  /** A node that gives each executor a share of what the coordinator sends. */
  PlanNode dealOut(PlanNode.CopyInput input) {
    return cut(input, Site.COORDINATOR, new Motion.Redistribute(List.of()), List.of());
  }

  DistributedPlan finish(Placed root) {
    boolean local = root.spread().isSingle() && onlyMerges(root.node());
    fragments.add(new Fragment(fragments.size(), root.node(), new Motion.Gather()));
    sites.add(local ? Site.LOCAL_EXECUTOR : site(root));
    int[] consumers = new int[fragments.size()];
    Arrays.fill(consumers, DistributedPlan.CLIENT);
    Set<Integer> visited = new HashSet<>();
    fragments.forEach(fragment -> findSenders(fragment.root(), fragment.id(), consumers, visited));
    List<Slice> slices =
        fragments.stream()
            .map(
                fragment -> new Slice(fragment, sites.get(fragment.id()), consumers[fragment.id()]))
            .toList();
    return new DistributedPlan(executorCount, slices, Map.copyOf(rows), plan.labels());
  }

  private PlanNode cut(PlanNode root, Site site, Motion motion, List<SortKey> order) {
    int fragment = fragments.size();
    fragments.add(new Fragment(fragment, root, motion));
    sites.add(site);
    int copies = motion instanceof Motion.Broadcast ? executorCount : 1;
    return new PlanNode.Receive(newId(rows(root) * copies), fragment, root.types(), order);
  }

  private Site site(Placed placed) {
    if (executorCount == 0) {
      return Site.LOCAL_EXECUTOR;
    }
    return placed.spread().isSingle() ? Site.ONE_EXECUTOR : Site.ALL_EXECUTORS;
  }

  /** Whether a fragment only finishes what the executors send, so that a small one will do. */
  private static boolean onlyMerges(PlanNode node) {
    if (node instanceof PlanNode.Aggregate aggregate) {
      return aggregate.phase() == PlanNode.Aggregate.Phase.FINAL;
    }
    if (node instanceof PlanNode.Project
        || node instanceof PlanNode.Filter
        || node instanceof PlanNode.Sort
        || node instanceof PlanNode.Limit) {
      return onlyMerges(node.inputs().getFirst());
    }
    return node instanceof PlanNode.Receive;
  }

  private static void findSenders(
      PlanNode node, int fragment, int[] consumers, Set<Integer> visited) {
    if (visited.add(node.id())) {
      if (node instanceof PlanNode.Receive receive) {
        consumers[receive.fragment()] = fragment;
      }
      node.inputs().forEach(input -> findSenders(input, fragment, consumers, visited));
    }
  }
}
