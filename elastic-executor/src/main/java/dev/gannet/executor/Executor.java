package dev.gannet.executor;

import dev.gannet.bus.ForwardBus;
import dev.gannet.cache.DiskTier;
import dev.gannet.cache.MemoryTier;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.CacheReport;
import dev.gannet.core.control.CheckpointCalls;
import dev.gannet.core.control.ExecutorCalls;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.control.SessionCalls;
import dev.gannet.core.control.Task;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.executor.checkpoint.CheckpointCleaner;
import dev.gannet.executor.memory.MemoryArbiter;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.executor.pipeline.Workers;
import dev.gannet.executor.scan.RowGroupLoader;
import dev.gannet.executor.task.PipelineBuilder;
import dev.gannet.executor.task.Services;
import dev.gannet.objectstore.ObjectStore;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Runs tasks on its own threads, within its own memory, over its own cache. */
public final class Executor implements ExecutorCalls, AutoCloseable {
  private final NodeId id;
  private final MemoryTier tier;
  private final Workers workers;
  private final MemoryArbiter arbiter;
  private final Services services;
  private final Map<Attempt, Running> running = new ConcurrentHashMap<>();
  private volatile boolean closed;

  private record Running(TaskContext context, CompletableFuture<TaskReport> answer) {}

  /** Starts an executor, which serves its calls on the RPC. */
  public Executor(NodeId id, ExecutorConfig config, ObjectStore store, ForwardBus bus, Rpc rpc) {
    this.id = id;
    tier = new MemoryTier(config.memoryBytes());
    workers = new Workers(id.name(), config.threads());
    arbiter = new MemoryArbiter(config.memoryBytes(), tier);
    services = new Services(store, new RowGroupLoader(store, tier, workers), bus, rpc);
    bus.register(id);
    rpc.serve(id, CheckpointCalls.class, new CheckpointCleaner(store));
    rpc.serve(id, this);
  }

  @Override
  public CompletableFuture<TaskReport> run(Task task) {
    TaskContext context =
        new TaskContext(
            id,
            task,
            workers,
            arbiter,
            services.rpc().client(task.coordinator(), SessionCalls.class));
    CompletableFuture<TaskReport> answer = new CompletableFuture<>();
    running.put(task.attempt(), new Running(context, answer));
    // The answer is cancelled when the coordinator is dead or silent, or has given this node up.
    var _ =
        answer.whenComplete(
            (_, failure) -> {
              if (failure != null) {
                context.fail(cancelled());
              }
            });
    ForwardBus.Hold streams = services.bus().hold(task.attempt(), context::fail);
    var _ =
        work(context, streams)
            .whenComplete(
                (report, failure) -> {
                  streams.close();
                  context.memory().close();
                  running.remove(task.attempt());
                  if (failure == null) {
                    answer.complete(report);
                  } else {
                    answer.completeExceptionally(closed ? shuttingDown() : failure);
                  }
                });
    if (closed) {
      answer.completeExceptionally(shuttingDown());
    }
    return answer;
  }

  /** A task that ended with frames on their way could lose them with nobody left to notice. */
  private CompletableFuture<TaskReport> work(TaskContext context, ForwardBus.Hold streams) {
    try {
      return PipelineBuilder.run(context, services)
          .thenCompose(report -> context.unlessFailed(streams.delivered()).thenApply(_ -> report));
    } catch (RuntimeException | StackOverflowError e) {
      return CompletableFuture.failedFuture(SqlError.from(e));
    }
  }

  @Override
  public void cancel(Attempt attempt) {
    Running task = running.get(attempt);
    if (task != null) {
      task.context().fail(cancelled());
    }
  }

  private static SqlError cancelled() {
    return SqlError.of(SqlState.QUERY_CANCELED, "canceling statement");
  }

  private SqlError shuttingDown() {
    return SqlError.of(SqlState.CONNECTION_FAILURE, "executor \"%s\" is shutting down", id);
  }

  @Override
  public CompletableFuture<CacheReport> cacheReport() {
    Optional<CacheReport.Tier> disk =
        services.store() instanceof DiskTier cached
            ? Optional.of(cached.report())
            : Optional.empty();
    return CompletableFuture.completedFuture(new CacheReport(tier.report(), disk));
  }

  /** Changes the memory that it has for its cache and its queries. */
  public void resize(long memoryBytes) {
    arbiter.resize(memoryBytes);
  }

  /** The memory that running queries have reserved. */
  public long reservedBytes() {
    return arbiter.reservedBytes();
  }

  @Override
  public void close() {
    closed = true;
    services.rpc().withdraw(id);
    running.values().forEach(task -> task.answer().completeExceptionally(shuttingDown()));
    services.bus().unregister(id);
    workers.close();
  }
}
