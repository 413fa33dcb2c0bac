package dev.gannet.coordinator.optimizer.distribution;

import dev.gannet.core.plan.JoinKey;
import dev.gannet.core.plan.JoinKind;
import dev.gannet.core.plan.PlanNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Brings the matching rows of a join's inputs together, in the way that sends the least. */
final class JoinDistribution {
  private final Slices slices;
  private final PlanNode.Join join;
  private final Placed probe;
  private final Placed build;
  private final List<Integer> probeKeys;
  private final List<Integer> buildKeys;

  JoinDistribution(Slices slices, PlanNode.Join join, Placed probe, Placed build) {
    this.slices = slices;
    this.join = join;
    this.probe = probe;
    this.build = build;
    this.probeKeys = join.keys().stream().map(JoinKey::probeColumn).toList();
    this.buildKeys = join.keys().stream().map(JoinKey::buildColumn).toList();
  }

  Placed place() {
    boolean canPartition = !join.keys().isEmpty() && join.kind() != JoinKind.NULL_AWARE_MARK;
    if (probe.spread().isSingle()) {
      boolean buildIsSmall = slices.bytes(build.node()) <= slices.bytes(probe.node());
      return canPartition && !build.spread().isSingle() && !buildIsSmall
          ? partitioned(cheapestKeys())
          : gathered();
    }
    if (!canPartition) {
      return givesBuildRows() ? gathered() : broadcast();
    }
    List<Integer> keys = cheapestKeys();
    double broadcastCost = slices.bytes(build.node()) * slices.executorCount();
    return givesBuildRows() || partitionCost(keys) <= broadcastCost
        ? partitioned(keys)
        : broadcast();
  }

  /** Whether a build row's fate depends on all probe rows, so that it must be in one place. */
  private boolean givesBuildRows() {
    return switch (join.kind()) {
      case BUILD_OUTER, FULL_OUTER, BUILD_SEMI, BUILD_ANTI -> true;
      case INNER, PROBE_OUTER, PROBE_SEMI, PROBE_ANTI, SINGLE, MARK, NULL_AWARE_MARK -> false;
    };
  }

  /** The positions of the keys to partition on: those that a side is already hashed on, or all. */
  private List<Integer> cheapestKeys() {
    return Stream.of(
            probe.spread().positionsIn(probeKeys),
            build.spread().positionsIn(buildKeys),
            IntStream.range(0, probeKeys.size()).boxed().toList())
        .filter(keys -> !keys.isEmpty())
        .min(Comparator.comparingDouble(this::partitionCost))
        .orElseThrow();
  }

  private double partitionCost(List<Integer> keys) {
    return (isHashedOn(probe, pick(probeKeys, keys)) ? 0 : slices.bytes(probe.node()))
        + (isHashedOn(build, pick(buildKeys, keys)) ? 0 : slices.bytes(build.node()));
  }

  private Placed gathered() {
    return new Placed(
        joinOf(slices.gather(probe).node(), slices.gather(build).node()), Spread.Single.INSTANCE);
  }

  private Placed broadcast() {
    return new Placed(joinOf(probe.node(), slices.broadcast(build)), outputSpread(probe.spread()));
  }

  private Placed partitioned(List<Integer> keys) {
    Placed newProbe = hashedOn(probe, pick(probeKeys, keys));
    Placed newBuild = hashedOn(build, pick(buildKeys, keys));
    Spread spread =
        switch (join.kind()) {
          case FULL_OUTER -> Spread.Scattered.RANDOMLY;
          case BUILD_OUTER, BUILD_SEMI, BUILD_ANTI -> outputSpread(afterProbe(newBuild.spread()));
          case INNER, PROBE_OUTER, PROBE_SEMI, PROBE_ANTI, SINGLE, MARK, NULL_AWARE_MARK ->
              outputSpread(newProbe.spread());
        };
    return new Placed(joinOf(newProbe.node(), newBuild.node()), spread);
  }

  /** The build side's spread, numbered as its columns are when they follow the probe's. */
  private Spread afterProbe(Spread spread) {
    int probeWidth = probe.node().types().size();
    return spread.through(
        IntStream.range(-probeWidth, build.node().types().size()).boxed().toList());
  }

  /** An inner join's build key holds the same value as its probe key. */
  private Spread outputSpread(Spread spread) {
    if (join.kind() != JoinKind.INNER) {
      return spread.through(join.outputs());
    }
    int probeWidth = probe.node().types().size();
    List<BitSet> widened = new ArrayList<>();
    for (BitSet key : spread.keys()) {
      BitSet columns = (BitSet) key.clone();
      join.keys().stream()
          .filter(joinKey -> key.get(joinKey.probeColumn()))
          .forEach(joinKey -> columns.set(probeWidth + joinKey.buildColumn()));
      widened.add(columns);
    }
    return new Spread.Scattered(widened).through(join.outputs());
  }

  private Placed hashedOn(Placed side, List<Integer> columns) {
    return isHashedOn(side, columns) ? side : slices.redistribute(side, columns);
  }

  private static boolean isHashedOn(Placed side, List<Integer> columns) {
    List<BitSet> keys = side.spread().keys();
    return keys.size() == columns.size()
        && IntStream.range(0, keys.size()).allMatch(i -> keys.get(i).get(columns.get(i)));
  }

  private static List<Integer> pick(List<Integer> columns, List<Integer> positions) {
    return positions.stream().map(columns::get).toList();
  }

  private PlanNode joinOf(PlanNode newProbe, PlanNode newBuild) {
    return new PlanNode.Join(
        join.id(),
        join.kind(),
        newProbe,
        newBuild,
        join.keys(),
        join.residual(),
        join.test(),
        join.outputs(),
        join.types());
  }
}
