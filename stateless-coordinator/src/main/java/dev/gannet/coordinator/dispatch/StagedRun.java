package dev.gannet.coordinator.dispatch;

import dev.gannet.coordinator.dispatch.Ledger.Share;
import dev.gannet.coordinator.optimizer.DistributedPlan;
import dev.gannet.core.control.Checkpoints;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Stage;
import dev.gannet.core.control.TaskOutput;
import dev.gannet.core.plan.Fragment;
import dev.gannet.core.plan.Motion;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.resources.Grant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Finishes a checkpointed query after a loss. Each task reads only checkpoints and writes only a
 * checkpoint, so a further loss costs just the one task that was running on the lost executor.
 */
final class StagedRun {
  private record Running(Share share, TaskGroup group) {}

  private final Attempts attempts;
  private final Ledger ledger;
  private final Map<NodeId, Running> running = new LinkedHashMap<>();

  StagedRun(Attempts attempts, Ledger ledger) {
    this.attempts = attempts;
    this.ledger = ledger;
  }

  /** Blocks until the last stage is sealed. */
  void finish() {
    while (!ledger.isFinished()) {
      startReady();
      List<CompletableFuture<?>> events = new ArrayList<>(List.of(attempts.failure()));
      running.values().forEach(task -> events.add(task.group().ended()));
      CompletableFuture.anyOf(events.toArray(CompletableFuture<?>[]::new)).join();
      attempts.throwIfFailed();
      for (NodeId executor : List.copyOf(running.keySet())) {
        Running task = Objects.requireNonNull(running.get(executor));
        if (task.group().ended().isDone()) {
          running.remove(executor);
          settle(executor, task);
        }
      }
    }
  }

  private void settle(NodeId executor, Running task) {
    attempts.close(task.group());
    if (task.group().report(executor).isPresent()) {
      ledger.seal(task.share(), task.group(), executor);
      attempts.progressed();
      attempts.regrow();
    } else {
      ledger.lost(task.share());
      ledger.countLoss();
      attempts.recoverFrom(task.group().failure().join());
    }
  }

  /** Gives each idle executor a task: one whose splits it has cached, if there is one. */
  private void startReady() {
    Grant grant = attempts.placed().grant();
    List<Share> ready = ledger.ready();
    for (boolean ownOnly : List.of(true, false)) {
      for (Iterator<Share> shares = ready.iterator(); shares.hasNext(); ) {
        Share share = shares.next();
        Stream<NodeId> able = grant.executors().stream();
        if (share.stage().site == DistributedPlan.Site.LOCAL_EXECUTOR) {
          able = Stream.of(attempts.launcher.localExecutor);
        } else if (ownOnly) {
          able = share.allSplits().limit(1).map(grant::place);
        }
        Optional<NodeId> idle = able.filter(node -> !running.containsKey(node)).findFirst();
        if (idle.isPresent()) {
          start(share, idle.get());
          shares.remove();
        }
      }
    }
  }

  private void start(Share share, NodeId executor) {
    StageGraph.Vertex stage = share.stage();
    Map<Integer, SplitQueues> splits = new HashMap<>();
    Grant alone = new Grant(List.of(executor), "");
    for (int scan : stage.scans) {
      splits.put(scan, new SplitQueues(share.splits().getOrDefault(scan, List.of()), alone));
    }
    Checkpoints checkpoints =
        new Checkpoints(
            Checkpoints.Saving.INSTEAD_OF_STREAMS,
            attempts.checkpointPrefix(),
            Set.of(),
            ledger.inputsOf(share));
    List<NodeId> receivers = Collections.nCopies(ledger.receivers(stage), executor);
    ledger.started(share);
    TaskGroup group =
        attempts.launch(
            withTheRest(new Stage(stage.fragment, List.of(executor), receivers)),
            splits,
            checkpoints);
    running.put(executor, new Running(share, group));
  }

  /** Has the local executor stream the sealed result to the coordinator. */
  StreamedAttempt deliver() {
    Launcher launcher = attempts.launcher;
    Fragment root = ledger.root().fragment;
    // No node has a negative id.
    PlanNode.Receive rows = new PlanNode.Receive(-1, root.id(), root.root().types(), List.of());
    Stage stage =
        new Stage(
            new Fragment(root.id() + 1, rows, new Motion.Gather()),
            List.of(launcher.localExecutor),
            List.of(launcher.self));
    List<TaskOutput.Part> parts = ledger.root().writes() ? List.of() : ledger.result();
    Checkpoints checkpoints =
        new Checkpoints(Checkpoints.Saving.NOTHING, "", Set.of(), Map.of(rows.id(), parts));
    return new StreamedAttempt(
        attempts.launch(withTheRest(stage), Map.of(), checkpoints), launcher.bus, launcher.self);
  }

  /** A task describes the other fragments too, with nobody to run them. */
  private List<Stage> withTheRest(Stage stage) {
    Stream<Stage> rest =
        attempts.placed().plan().slices().stream()
            .map(DistributedPlan.Slice::fragment)
            .filter(fragment -> fragment.id() != stage.fragment().id())
            .map(fragment -> new Stage(fragment, List.of(), List.of()));
    return Stream.concat(Stream.of(stage), rest).toList();
  }
}
