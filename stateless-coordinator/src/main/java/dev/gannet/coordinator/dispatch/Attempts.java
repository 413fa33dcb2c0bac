package dev.gannet.coordinator.dispatch;

import dev.gannet.coordinator.optimizer.DistributedPlan;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.Checkpoints;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Stage;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.resources.Grant;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/**
 * What outlasts the attempts of one query: its grant, its fate, and the count of its losses. The
 * query's thread uses it, but any thread may {@link #fail} it.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks only pass outcomes on.
final class Attempts {
  /** A query fails after so many losses in a row with no task sealed between them. */
  static final int MAX_FRUITLESS_LOSSES = 25;

  private static final Duration FIRST_PAUSE = Duration.ofMillis(10);
  private static final Duration MAX_PAUSE = Duration.ofSeconds(2);

  final Launcher launcher;
  final QueryRequest request;

  private final long query;
  private final int granted;
  private final CompletableFuture<SqlError> failure = new CompletableFuture<>();
  private final Set<TaskGroup> open = ConcurrentHashMap.newKeySet();
  private final List<String> losses = new CopyOnWriteArrayList<>();
  private volatile PlacedQuery placed;
  private int attempts;
  private int fruitlessLosses;

  Attempts(Launcher launcher, QueryRequest request, PlacedQuery placed, long query) {
    this.launcher = launcher;
    this.request = request;
    this.placed = placed;
    this.query = query;
    granted = placed.grant().executors().size();
    failure.thenAccept(reason -> open.forEach(group -> group.fail(reason)));
  }

  /** Whether an attempt failed for a reason that says nothing about the query. */
  static boolean isLoss(SqlError error) {
    return error.state() == SqlState.CONNECTION_FAILURE
        || error.state() == SqlState.CONNECTION_EXCEPTION;
  }

  PlacedQuery placed() {
    return placed;
  }

  /** Whether any of its executors is in another process, and so may be lost on its own. */
  boolean isRemote() {
    return placed.grant().executors().stream()
        .anyMatch(node -> !Objects.equals(node.control(), launcher.self.control()));
  }

  /** Where the collector looks for the checkpoints of coordinators that have died. */
  String checkpointPrefix() {
    return "checkpoints/" + Dispatcher.epochOf(query) + "-" + query + "-";
  }

  List<NodeId> nodes(DistributedPlan.Site site) {
    List<NodeId> executors = placed.grant().executors();
    return switch (site) {
      case ALL_EXECUTORS -> executors;
      case ONE_EXECUTOR -> List.of(executors.getFirst());
      case LOCAL_EXECUTOR -> List.of(launcher.localExecutor);
      case COORDINATOR -> List.of(launcher.self);
    };
  }

  /** Runs all stages at once, on the executors that the query has now. */
  StreamedAttempt stream(Checkpoints checkpoints) {
    Grant readers = placed.grant();
    if (readers.executors().isEmpty()) {
      readers = new Grant(List.of(launcher.localExecutor), readers.reason());
    }
    Map<Integer, SplitQueues> splits = new HashMap<>();
    for (Map.Entry<Integer, PrunedScan> scan : placed.scans().entrySet()) {
      splits.put(scan.getKey(), new SplitQueues(scan.getValue().splits(), readers));
    }
    List<Stage> stages = placed.plan().slices().stream().map(this::stage).toList();
    return new StreamedAttempt(launch(stages, splits, checkpoints), launcher.bus, launcher.self);
  }

  private Stage stage(DistributedPlan.Slice slice) {
    DistributedPlan.Site consumer =
        slice.consumer() == DistributedPlan.CLIENT
            ? DistributedPlan.Site.COORDINATOR
            : placed.plan().slice(slice.consumer()).site();
    return new Stage(slice.fragment(), nodes(slice.site()), nodes(consumer));
  }

  /** Starts tasks under a new attempt number. Any failure of theirs but a loss is the query's. */
  TaskGroup launch(List<Stage> stages, Map<Integer, SplitQueues> splits, Checkpoints checkpoints) {
    throwIfFailed();
    Attempt attempt = new Attempt(query, attempts++);
    TaskGroup group = new TaskGroup(launcher, request, attempt, stages, splits, checkpoints);
    open.add(group);
    group.failure().thenAccept(reason -> failUnlessLoss(reason));
    launcher.launch(attempt, group);
    if (failure.isDone()) {
      group.fail(failure.join());
    }
    return group;
  }

  private void failUnlessLoss(SqlError reason) {
    if (!isLoss(reason)) {
      fail(reason);
    }
  }

  /** Lets go of tasks that have ended or failed. */
  void close(TaskGroup group) {
    open.remove(group);
    group.close();
  }

  /** Counts a loss, waits a little if it is not the first, and finds other executors. */
  void recoverFrom(SqlError loss) {
    throwIfFailed();
    if (!isLoss(loss)) {
      throw fail(loss);
    } else if (++fruitlessLosses > MAX_FRUITLESS_LOSSES) {
      throw giveUp(loss, "It has lost " + MAX_FRUITLESS_LOSSES + " attempts in a row.");
    }
    losses.add(loss.getMessage());
    if (fruitlessLosses > 1) {
      long millis = Math.min(MAX_PAUSE.toMillis(), FIRST_PAUSE.toMillis() << fruitlessLosses);
      failure.copy().completeOnTimeout(loss, millis, TimeUnit.MILLISECONDS).join();
      throwIfFailed();
    }
    if (granted > 0) {
      renew();
    }
  }

  /** Takes in executors that have come to replace the lost. */
  void regrow() {
    if (placed.grant().executors().size() < granted) {
      renew();
    }
  }

  private void renew() {
    placed = new PlacedQuery(placed.plan(), request.grants().renew(placed.grant()), placed.scans());
  }

  /** Some work is safe from further losses. */
  void progressed() {
    fruitlessLosses = 0;
  }

  /** Cuts the plan anew for the executors that the query has now. */
  void redistribute(boolean checkpointed) {
    placed = placed.redistributed(request, checkpointed);
  }

  /**
   * Fails the query for a loss. The error is not of class 08, as the client's connection is well.
   */
  SqlError giveUp(SqlError loss, String why) {
    return fail(
        SqlError.of(SqlState.SYSTEM_ERROR, "the query lost a node: %s", loss.getMessage())
            .detail("%s", why));
  }

  /** Makes the query fail unless it has already, and gives the reason that counts. */
  SqlError fail(SqlError reason) {
    failure.complete(reason);
    return failure.join();
  }

  CompletableFuture<SqlError> failure() {
    return failure;
  }

  void throwIfFailed() {
    if (failure.isDone()) {
      throw failure.join();
    }
  }

  List<String> losses() {
    return List.copyOf(losses);
  }

  /** Closes all groups, and completes when their tasks have ended and the grant is given back. */
  CompletableFuture<Void> close() {
    List<TaskGroup> groups = List.copyOf(open);
    groups.forEach(this::close);
    return CompletableFuture.allOf(
            groups.stream().map(TaskGroup::ended).toArray(CompletableFuture<?>[]::new))
        .thenRun(() -> request.grants().release(placed.grant()));
  }
}
