package dev.gannet.executor.pipeline;

import dev.gannet.core.vector.Scratch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The sinks of one operator. Pipelines that run in turn, as the arms of a union do, reuse them. */
public final class SinkPool<S extends Sink> {
  private final TaskContext context;
  private final Meter meter;
  private final Sink.Factory<S> factory;
  private final List<S> all = new ArrayList<>();
  private final Deque<S> idle = new ArrayDeque<>();

  public SinkPool(TaskContext context, Meter meter, Sink.Factory<S> factory) {
    this.context = context;
    this.meter = meter;
    this.factory = factory;
  }

  /** Runs pipelines into the sinks once {@code start} completes, then finishes the operator. */
  public CompletableFuture<?> fill(List<Pipeline> pipelines, CompletableFuture<?> start) {
    pipelines.forEach(pipeline -> pipeline.run(start, this));
    return CompletableFuture.allOf(
            pipelines.stream().map(Pipeline::done).toArray(CompletableFuture<?>[]::new))
        .thenCompose(_ -> finishSinks())
        .thenCompose(_ -> context.compute(meter, this::complete))
        .whenComplete(
            (_, failure) -> {
              if (failure != null) {
                all.forEach(Sink::abort);
              }
              all.clear();
              idle.clear();
            });
  }

  private CompletableFuture<Void> finishSinks() {
    return CompletableFuture.allOf(
        all.stream()
            .map(sink -> context.failing(finish(sink)))
            .toArray(CompletableFuture<?>[]::new));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The inner future is composed.
  private CompletableFuture<Void> finish(S sink) {
    return context.compute(meter, sink::finish).thenCompose(CompletableFuture::allOf);
  }

  private boolean complete(Scratch scratch) {
    factory.complete(List.copyOf(all), scratch);
    return true;
  }

  Meter meter() {
    return meter;
  }

  synchronized S take() {
    if (idle.isEmpty()) {
      all.add(factory.createSink());
      return all.getLast();
    }
    return idle.removeFirst();
  }

  synchronized void giveBack(List<S> sinks) {
    sinks.reversed().forEach(idle::addFirst);
  }
}
