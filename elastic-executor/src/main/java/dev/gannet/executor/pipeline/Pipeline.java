package dev.gannet.executor.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A source and the transforms above it. It gains transforms until it is run into a sink. */
public final class Pipeline {
  private final TaskContext context;
  private final Source.Factory source;
  private final List<Supplier<Transform>> transforms = new ArrayList<>();
  private final List<Meter> meters = new ArrayList<>();
  private final List<CompletableFuture<?>> prerequisites = new ArrayList<>();
  private final CompletableFuture<Void> done = new CompletableFuture<>();

  public Pipeline(TaskContext context, Meter meter, Source.Factory source) {
    this.context = context;
    this.source = source;
    meters.add(meter);
  }

  public void add(Meter meter, Supplier<Transform> transform) {
    meters.add(meter);
    transforms.add(transform);
  }

  /** Delays the start. The prerequisite must complete, one way or another, if the task fails. */
  public Pipeline after(CompletableFuture<?> prerequisite) {
    prerequisites.add(prerequisite);
    return this;
  }

  /** Completes when all its drivers have stopped, or it is certain that none will start. */
  public CompletableFuture<Void> done() {
    return done;
  }

  void run(CompletableFuture<?> start, SinkPool<?> sinks) {
    after(start);
    CompletableFuture<Void> ready =
        CompletableFuture.allOf(prerequisites.toArray(CompletableFuture<?>[]::new));
    var _ =
        context
            .failing(
                ready.thenComposeAsync(_ -> drive(sinks), context.workers()).thenRun(source::close))
            .whenComplete((_, _) -> done.complete(null));
  }

  private <S extends Sink> CompletableFuture<Void> drive(SinkPool<S> sinks) {
    context.checkAlive();
    List<Meter> allMeters = Stream.concat(meters.stream(), Stream.of(sinks.meter())).toList();
    int count = Math.clamp(source.parallelism(), 1, context.workers().threads());
    // All are made before any starts, so a failure here leaves nothing running.
    List<S> taken = new ArrayList<>();
    List<Driver> drivers = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      taken.add(sinks.take());
      Transform[] instances = transforms.stream().map(Supplier::get).toArray(Transform[]::new);
      drivers.add(
          new Driver(context, source.createSource(), instances, taken.getLast(), allMeters));
    }
    return CompletableFuture.allOf(
            drivers.stream().map(Driver::start).toArray(CompletableFuture<?>[]::new))
        .thenRun(() -> sinks.giveBack(taken));
  }
}
