package dev.gannet.executor.pipeline;

import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.OperatorProfile;
import dev.gannet.core.control.SessionCalls;
import dev.gannet.core.control.Task;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.memory.MemoryArbiter;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.functions.session.RemoteCalls;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the operators of one task share: its threads, its memory, its meters and its fate. */
public final class TaskContext {
  private final NodeId node;
  private final Task task;
  private final Workers workers;
  private final SessionCalls session;
  private final QueryMemory memory;
  private final Map<Integer, Meter> meters = new ConcurrentHashMap<>();
  private final Set<Driver> drivers = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<SqlError> failure = new CompletableFuture<>();

  public TaskContext(
      NodeId node, Task task, Workers workers, MemoryArbiter arbiter, SessionCalls session) {
    this.session = session;
    this.node = node;
    this.task = task;
    this.workers = workers;
    memory = arbiter.open(this::fail);
  }

  public NodeId node() {
    return node;
  }

  public Task task() {
    return task;
  }

  /** Runs work whose expressions may call the query's session. */
  <T extends @Nullable Object> T evaluating(Supplier<T> work) {
    return ScopedValue.where(RemoteCalls.COORDINATOR, session).call(work::get);
  }

  public int batchRows() {
    return task.batchRows();
  }

  public Workers workers() {
    return workers;
  }

  public QueryMemory memory() {
    return memory;
  }

  public Meter meter(int planNode) {
    return meters.computeIfAbsent(planNode, _ -> new Meter());
  }

  public Map<Integer, OperatorProfile> profiles() {
    return meters.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().profile()));
  }

  /** Stops every driver. The first failure is the task's. */
  public void fail(Throwable cause) {
    if (failure.complete(SqlError.from(cause))) {
      drivers.forEach(Driver::interrupt);
    }
  }

  boolean hasFailed() {
    return failure.isDone();
  }

  /** Throws the task's failure, if it has one. Long loops call this. */
  public void checkAlive() {
    if (failure.isDone()) {
      throw failure.join();
    }
  }

  /** Completes like a future that depends on other nodes, or fails with the task. */
  public CompletableFuture<?> unlessFailed(CompletableFuture<?> future) {
    return CompletableFuture.anyOf(future, failure.thenRun(this::checkAlive));
  }

  /** Runs a step on a worker, charging its time to a meter. If it fails, the task does. */
  public <T> CompletableFuture<T> compute(Meter meter, Function<Scratch, T> step) {
    return failing(
        CompletableFuture.supplyAsync(
            () -> {
              checkAlive();
              long start = System.nanoTime();
              Scratch scratch = takeScratch();
              Scratch.Mark empty = scratch.mark();
              T result = evaluating(() -> step.apply(scratch));
              returnScratch(scratch, empty);
              meter.record(0, System.nanoTime() - start);
              return result;
            },
            workers));
  }

  /** Makes a future's failure the task's. */
  public <T> CompletableFuture<T> failing(CompletableFuture<T> future) {
    return future.whenComplete(
        (_, cause) -> {
          if (cause != null) {
            fail(cause);
          }
        });
  }

  /** Small batches are for finding bugs, so they come with scratch memory that exposes misuse. */
  Scratch takeScratch() {
    return isChecking() ? Scratch.poisoning() : workers.takeScratch();
  }

  void returnScratch(Scratch scratch, Scratch.Mark empty) {
    if (!isChecking()) {
      scratch.release(empty);
      workers.returnScratch(scratch);
    }
  }

  private boolean isChecking() {
    return task.batchRows() < 16;
  }

  Set<Driver> drivers() {
    return drivers;
  }
}
