package dev.gannet.coordinator.explain;

import dev.gannet.coordinator.optimizer.DistributedPlan;
import dev.gannet.coordinator.optimizer.DistributedPlan.Site;
import dev.gannet.coordinator.optimizer.DistributedPlan.Slice;
import dev.gannet.core.control.OperatorProfile;
import dev.gannet.core.plan.Motion;
import dev.gannet.core.plan.PlanNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Writes a plan as an indented tree. Rows and times are totals over all executors and threads. */
public final class Explain {
  private static final String ARROW = "->  ";
  private static final int DETAIL_INDENT = 2;
  private static final double NANOS_PER_MILLI = 1e6;

  private final DistributedPlan plan;
  private final Optional<Map<Integer, OperatorProfile>> profiles;
  private final ColumnNames names;
  private final OperatorText operators;
  private final List<String> lines = new ArrayList<>();
  private final Set<Integer> expanded = new HashSet<>();
  private int sliceCount;

  private Explain(DistributedPlan plan, Optional<Map<Integer, OperatorProfile>> profiles) {
    this.plan = plan;
    this.profiles = profiles;
    this.names = new ColumnNames(plan);
    this.operators = new OperatorText(plan, names);
  }

  /**
   * The rows of EXPLAIN.
   *
   * @param profiles for EXPLAIN ANALYZE: by node id, summed over executors
   */
  public static List<String> lines(
      DistributedPlan plan, Optional<Map<Integer, OperatorProfile>> profiles) {
    Explain explain = new Explain(plan, profiles);
    Slice root = plan.root();
    PlanNode top = root.fragment().root();
    if (root.site() == Site.LOCAL_EXECUTOR || top instanceof PlanNode.Write) {
      explain.operator(top, 0);
    } else {
      explain.heading(explain.motionName(root, 1) + explain.figures(top, false), 0);
      explain.operator(top, DETAIL_INDENT);
    }
    explain.lines.add("Optimizer: Gannet (Apache Calcite)");
    return List.copyOf(explain.lines);
  }

  private void operator(PlanNode node, int indent) {
    if (node instanceof PlanNode.Receive receive) {
      motion(receive, indent);
      return;
    }
    int inner = heading(operators.heading(node) + figures(node, true), indent);
    details(node, operators.details(node), inner);
    if (expanded.add(node.id())) {
      node.inputs().forEach(input -> operator(input, inner));
    }
  }

  private void motion(PlanNode.Receive receive, int indent) {
    Slice slice = plan.slice(receive.fragment());
    int inner =
        heading(
            motionName(slice, nodes(plan.slice(slice.consumer()))) + figures(receive, true),
            indent);
    List<String> columns = names.of(receive);
    List<String> details = new ArrayList<>();
    if (slice.fragment().motion() instanceof Motion.Redistribute(List<Integer> keys)
        && !keys.isEmpty()) {
      details.add(OperatorText.list("Hash Key", keys.stream().map(columns::get)));
    }
    if (!receive.order().isEmpty()) {
      details.add(OperatorText.order("Merge Key", receive.order(), columns));
    }
    details(receive, details, inner);
    operator(slice.fragment().root(), inner);
  }

  private String motionName(Slice slice, int receivers) {
    String kind =
        switch (slice.fragment().motion()) {
          case Motion.Gather _ -> "Gather";
          case Motion.Broadcast _ -> "Broadcast";
          case Motion.Redistribute _ -> "Redistribute";
        };
    sliceCount++;
    return String.format(
        Locale.ROOT,
        "%s Motion %d:%d  (slice%d; segments: %d)",
        kind,
        nodes(slice),
        receivers,
        sliceCount,
        nodes(slice));
  }

  private int nodes(Slice slice) {
    return slice.site() == Site.ALL_EXECUTORS ? plan.executorCount() : 1;
  }

  /** Adds a heading, and gives the indent of what goes below it. */
  private int heading(String text, int indent) {
    String prefix = indent == 0 ? "" : " ".repeat(indent) + ARROW;
    lines.add(prefix + text);
    return prefix.length() + DETAIL_INDENT;
  }

  private void details(PlanNode node, List<String> details, int indent) {
    String margin = " ".repeat(indent);
    details.forEach(detail -> lines.add(margin + detail));
    profile(node)
        .ifPresent(
            profile ->
                new TreeMap<>(profile.counters())
                    .forEach((label, count) -> lines.add(margin + label + ": " + count)));
  }

  private String figures(PlanNode node, boolean timed) {
    String estimate = String.format(Locale.ROOT, "  (rows=%.0f)", plan.rows().get(node.id()));
    return estimate
        + profile(node)
            .map(
                profile ->
                    timed
                        ? String.format(
                            Locale.ROOT,
                            " (actual rows=%d time=%.3f ms)",
                            profile.rows(),
                            profile.nanos() / NANOS_PER_MILLI)
                        : " (actual rows=" + profile.rows() + ")")
            .orElse("");
  }

  private Optional<OperatorProfile> profile(PlanNode node) {
    return profiles.map(all -> all.getOrDefault(node.id(), OperatorProfile.EMPTY));
  }
}
