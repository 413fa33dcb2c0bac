package dev.gannet.executor;

import dev.gannet.bus.ForwardBus;
import dev.gannet.cache.DiskTier;
import dev.gannet.cache.MemoryTier;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.CacheReport;
import dev.gannet.core.control.ExecutorCalls;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.control.SessionCalls;
import dev.gannet.core.control.Task;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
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
  private final Map<Attempt, TaskContext> running = new ConcurrentHashMap<>();

  /** Starts an executor, which serves its calls on the RPC. */
  public Executor(NodeId id, ExecutorConfig config, ObjectStore store, ForwardBus bus, Rpc rpc) {
    this.id = id;
    tier = new MemoryTier(config.memoryBytes());
    workers = new Workers(id.name(), config.threads());
    arbiter = new MemoryArbiter(config.memoryBytes(), tier);
    services = new Services(store, new RowGroupLoader(store, tier, workers), bus, rpc);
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
    running.put(task.attempt(), context);
    CompletableFuture<TaskReport> report;
    try {
      report = PipelineBuilder.run(context, services);
    } catch (RuntimeException | StackOverflowError e) {
      report = CompletableFuture.failedFuture(SqlError.from(e));
    }
    return report.whenComplete(
        (_, _) -> {
          context.memory().close();
          running.remove(task.attempt());
        });
  }

  @Override
  public void cancel(Attempt attempt) {
    TaskContext context = running.get(attempt);
    if (context != null) {
      context.fail(SqlError.of(SqlState.QUERY_CANCELED, "canceling statement"));
    }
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
    running
        .values()
        .forEach(
            context ->
                context.fail(
                    SqlError.of(
                        SqlState.ADMIN_SHUTDOWN,
                        "terminating connection due to administrator command")));
    workers.close();
  }
}
