package dev.gannet.coordinator.dispatch;

import dev.gannet.coordinator.dispatch.StageGraph.Vertex;
import dev.gannet.coordinator.optimizer.DistributedPlan;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.OperatorProfile;
import dev.gannet.core.control.TaskOutput;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.plan.Motion;
import dev.gannet.core.storage.Split;
import dev.gannet.core.storage.WriteResult;
import dev.gannet.resources.Grant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which tasks of a checkpointed query are sealed, and which are still to run. A task is sealed once
 * its output is durable and all that it read is sealed: from then on nothing makes it run again.
 */
final class Ledger {
  /** A divisible stage is cut into so many tasks for each executor, and a lost one is halved. */
  private static final int TASKS_PER_EXECUTOR = 2;

  /**
   * One task's share of a stage.
   *
   * @param slot the partition of its inputs that it reads
   * @param splits by scan id
   */
  record Share(Vertex stage, int slot, Map<Integer, List<Split>> splits) {
    Stream<Split> allSplits() {
      return splits.values().stream().flatMap(List::stream);
    }
  }

  private record Sealed(int slot, TaskOutput output, TaskReport report) {}

  private static final class Entry {
    final List<Sealed> sealed = new ArrayList<>();
    final List<Share> waiting = new ArrayList<>();
    int running;
    int lost;
    int lossesSinceFinished;

    boolean isFinished() {
      return waiting.isEmpty() && running == 0;
    }
  }

  private final Attempts attempts;
  private final StageGraph graph;
  private final int partitions;
  private final Map<Vertex, Entry> entries = new LinkedHashMap<>();

  /** Starts from what an attempt that streamed has left, or from nothing. */
  Ledger(Attempts attempts, StageGraph graph, Optional<TaskGroup> streamed) {
    this.attempts = attempts;
    this.graph = graph;
    partitions =
        attempts.placed().grant().executors().size()
            * (streamed.isPresent() ? 1 : TASKS_PER_EXECUTOR);
    for (Vertex stage : graph.vertices()) {
      Entry entry = new Entry();
      List<Split> read = new ArrayList<>();
      streamed.ifPresent(group -> keep(stage, group, entry, read));
      if (entry.sealed.size() < slots(stage)) {
        entry.waiting.addAll(remainder(stage, entry, read));
      }
      entries.put(stage, entry);
    }
  }

  private int slots(Vertex stage) {
    return stage.site == DistributedPlan.Site.ALL_EXECUTORS ? partitions : 1;
  }

  private Entry entry(Vertex stage) {
    return Objects.requireNonNull(entries.get(stage));
  }

  private boolean hasSealedInputs(Vertex stage) {
    return stage.inputs.stream().allMatch(input -> entry(input.from()).isFinished());
  }

  private void keep(Vertex stage, TaskGroup group, Entry entry, List<Split> read) {
    List<NodeId> executors = attempts.nodes(stage.site);
    List<Sealed> durable = new ArrayList<>();
    for (int slot = 0; slot < executors.size(); slot++) {
      outcome(stage, slot, group, executors.get(slot)).ifPresent(durable::add);
    }
    // A whole stage no longer needs its inputs, unless another stage must agree with it on them.
    boolean whole =
        durable.size() == executors.size() && (!stage.sharesRows || stage.equals(root()));
    if (whole || hasSealedInputs(stage)) {
      entry.sealed.addAll(durable);
      for (Sealed task : durable) {
        stage.scans.forEach(
            scan -> read.addAll(group.splits(scan).givenTo(executors.get(task.slot()))));
      }
    }
    entry.lost = executors.size() - entry.sealed.size();
  }

  private static Optional<Sealed> outcome(
      Vertex stage, int slot, TaskGroup group, NodeId executor) {
    if (stage.writes()) {
      return group
          .report(executor)
          .map(report -> new Sealed(slot, new TaskOutput(List.of()), report));
    }
    return group
        .saved(stage.fragment.id(), executor)
        .map(
            saved ->
                new Sealed(
                    slot, saved.output(), new TaskReport(saved.profiles(), WriteResult.NOTHING)));
  }

  /** The tasks that, with the sealed ones, read every partition and every split once. */
  private List<Share> remainder(Vertex stage, Entry entry, List<Split> read) {
    // Each scan has splits of its own, though two scans of one table have equal ones.
    Set<Split> done = Collections.newSetFromMap(new IdentityHashMap<>());
    done.addAll(read);
    List<Integer> slots = new ArrayList<>(IntStream.range(0, slots(stage)).boxed().toList());
    slots.removeAll(entry.sealed.stream().map(Sealed::slot).collect(Collectors.toSet()));
    Grant grant = attempts.placed().grant();
    int count = stage.isDivisible() ? TASKS_PER_EXECUTOR * grant.executors().size() : slots.size();
    List<Share> shares = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      shares.add(new Share(stage, slots.get(i % slots.size()), new HashMap<>()));
    }
    int turn = 0;
    for (int scan : stage.scans) {
      for (Split split : Objects.requireNonNull(attempts.placed().scans().get(scan)).splits()) {
        if (!done.contains(split)) {
          int owner = grant.executors().indexOf(grant.place(split));
          int share = (TASKS_PER_EXECUTOR * owner + turn++ % TASKS_PER_EXECUTOR) % count;
          shares.get(share).splits().computeIfAbsent(scan, _ -> new ArrayList<>()).add(split);
        }
      }
    }
    if (stage.isDivisible()) {
      Share first = shares.getFirst();
      shares.removeIf(share -> share.splits().isEmpty());
      return shares.isEmpty() ? List.of(first) : shares;
    }
    return shares;
  }

  /** The tasks that can run now, and that the result needs. */
  List<Share> ready() {
    Set<Vertex> needed = new HashSet<>(List.of(root()));
    List<Share> ready = new ArrayList<>();
    for (Vertex stage : graph.vertices().reversed()) {
      if (needed.contains(stage) && !entry(stage).isFinished()) {
        stage.inputs.forEach(input -> needed.add(input.from()));
        if (hasSealedInputs(stage)) {
          ready.addAll(entry(stage).waiting);
        }
      }
    }
    return ready;
  }

  Vertex root() {
    return graph.vertices().getLast();
  }

  boolean isFinished() {
    return entry(root()).isFinished();
  }

  int receivers(Vertex stage) {
    return stage.fragment.motion() instanceof Motion.Redistribute ? partitions : 1;
  }

  /** What a task reads, by the id of the node that reads it. */
  Map<Integer, List<TaskOutput.Part>> inputsOf(Share share) {
    Map<Integer, List<TaskOutput.Part>> inputs = new HashMap<>();
    for (StageGraph.Input input : share.stage().inputs) {
      int partition = receivers(input.from()) > 1 ? share.slot() : 0;
      inputs.put(
          input.node(),
          entry(input.from()).sealed.stream()
              .filter(task -> !input.shared() || task.slot() == share.slot())
              .map(task -> task.output().partitions().get(partition))
              .toList());
    }
    return inputs;
  }

  /** The rows for the client, once it is finished. */
  List<TaskOutput.Part> result() {
    return entry(root()).sealed.stream()
        .map(task -> task.output().partitions().getFirst())
        .toList();
  }

  void started(Share share) {
    Entry entry = entry(share.stage());
    entry.waiting.remove(share);
    entry.running++;
  }

  /** Seals a task that has succeeded. */
  void seal(Share share, TaskGroup group, NodeId executor) {
    Entry entry = entry(share.stage());
    entry.sealed.add(
        outcome(share.stage(), share.slot(), group, executor)
            .orElseThrow(() -> SqlError.internal("a task succeeded without saving its output")));
    entry.running--;
  }

  /** Has a task run again on the same splits, as two if it can, so that each is likelier to end. */
  void lost(Share share) {
    Entry entry = entry(share.stage());
    entry.running--;
    entry.lost++;
    if (!share.stage().isDivisible() || share.allSplits().count() < 2) {
      entry.waiting.add(share);
      return;
    }
    List<Share> halves =
        Stream.generate(() -> new Share(share.stage(), share.slot(), new HashMap<>()))
            .limit(2)
            .toList();
    int turn = 0;
    for (Map.Entry<Integer, List<Split>> scan : share.splits().entrySet()) {
      for (Split split : scan.getValue()) {
        halves
            .get(turn++ % 2)
            .splits()
            .computeIfAbsent(scan.getKey(), _ -> new ArrayList<>())
            .add(split);
      }
    }
    entry.waiting.addAll(halves);
  }

  /** Notes a loss, for the profile. */
  void countLoss() {
    entries.values().stream()
        .filter(Entry::isFinished)
        .forEach(entry -> entry.lossesSinceFinished++);
  }

  /** The files and work of the sealed tasks. Each stage's top operator counts its tasks. */
  List<TaskReport> reports() {
    List<TaskReport> reports = new ArrayList<>();
    entries.forEach(
        (stage, entry) -> {
          for (Sealed task : entry.sealed) {
            Map<Integer, OperatorProfile> own = new HashMap<>(task.report().profiles());
            own.keySet().retainAll(stage.nodes);
            reports.add(new TaskReport(own, task.report().written()));
          }
          Map<String, Long> counters =
              Map.of(
                  "tasks sealed", (long) entry.sealed.size(),
                  "tasks lost", (long) entry.lost,
                  "losses after it finished", (long) entry.lossesSinceFinished);
          reports.add(
              new TaskReport(
                  Map.of(stage.fragment.root().id(), new OperatorProfile(0, 0, counters)),
                  WriteResult.NOTHING));
        });
    return reports;
  }
}
