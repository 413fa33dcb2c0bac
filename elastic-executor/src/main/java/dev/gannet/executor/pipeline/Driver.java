package dev.gannet.executor.pipeline;

import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Pushes batches through one instance of a pipeline, a slice of time at a go. */
final class Driver implements Runnable {
  /** How long a driver keeps its thread before other queries get a turn. */
  private static final long SLICE_NANOS = 10_000_000;

  private static final int AT_SOURCE = -1;

  private final TaskContext context;
  private final Source source;
  private final Transform[] transforms;
  private final Sink sink;
  private final List<Meter> meters;
  private final long[] rows;
  private final long[] nanos;
  private final Scratch scratch;
  private final Scratch.Mark empty;
  private final Scratch.Mark[] afterPush;
  private final CompletableFuture<Void> done = new CompletableFuture<>();
  private final AtomicBoolean parked = new AtomicBoolean(true);

  /** The last transform that may hold output. */
  private int level = AT_SOURCE;

  private CompletableFuture<?> awaited = Sink.READY;
  private long clock;
  private @Nullable Thread thread;

  /** The meters are those of the source, each transform and the sink. */
  Driver(
      TaskContext context, Source source, Transform[] transforms, Sink sink, List<Meter> meters) {
    this.context = context;
    this.source = source;
    this.transforms = transforms;
    this.sink = sink;
    this.meters = meters;
    rows = new long[meters.size()];
    nanos = new long[meters.size()];
    scratch = context.takeScratch();
    empty = scratch.mark();
    afterPush = new Scratch.Mark[transforms.length];
  }

  /** Completes normally when the driver has stopped, even if that is because the task failed. */
  CompletableFuture<Void> start() {
    context.drivers().add(this);
    wake();
    return done;
  }

  /** Makes the driver notice that its task has failed. */
  void interrupt() {
    synchronized (this) {
      if (thread != null) {
        thread.interrupt();
      }
    }
    wake();
  }

  private void wake() {
    if (parked.compareAndSet(true, false)) {
      context.workers().execute(this);
    }
  }

  @Override
  public void run() {
    CompletableFuture<?> next = null;
    enter(Thread.currentThread());
    try {
      next = context.<@Nullable CompletableFuture<?>>evaluating(this::work);
    } catch (RuntimeException | Error e) {
      context.fail(e);
    }
    enter(null);
    Thread.interrupted();
    if (next == null) {
      stop();
      return;
    }
    awaited = next;
    parked.set(true);
    var _ = next.whenComplete((_, _) -> wake());
    if (context.hasFailed()) {
      wake();
    }
  }

  private synchronized void enter(@Nullable Thread current) {
    thread = current;
  }

  /** Gives what to wait for before going on, or null at the end. */
  private @Nullable CompletableFuture<?> work() {
    context.checkAlive();
    // Throws if what was awaited has failed.
    var _ = awaited.getNow(null);
    clock = System.nanoTime();
    long deadline = clock + SLICE_NANOS;
    while (clock - deadline < 0) {
      context.checkAlive();
      if (isSatisfied()) {
        return null;
      }
      scratch.release(level == AT_SOURCE ? empty : afterPush[level]);
      Batch batch = level == AT_SOURCE ? source.next(scratch) : transforms[level].next(scratch);
      charge(level + 1, batch == null ? 0 : batch.size());
      if (batch == null) {
        if (level == AT_SOURCE) {
          return source.more();
        }
        level--;
      } else if (batch.size() > 0) {
        CompletableFuture<?> ready = pass(batch);
        if (ready.state() != Future.State.SUCCESS) {
          return ready;
        }
      }
    }
    return Sink.READY;
  }

  private CompletableFuture<?> pass(Batch batch) {
    if (level + 1 < transforms.length) {
      level++;
      transforms[level].push(batch, scratch);
      afterPush[level] = scratch.mark();
      return Sink.READY;
    }
    CompletableFuture<?> ready = sink.accept(batch, scratch);
    charge(transforms.length + 1, 0);
    return ready;
  }

  /** Whether something that has given all its output wants no more input. */
  private boolean isSatisfied() {
    for (int i = level + 1; i < transforms.length; i++) {
      if (transforms[i].isSatisfied()) {
        return true;
      }
    }
    return sink.isSatisfied();
  }

  private void charge(int operator, int rowsGiven) {
    long now = System.nanoTime();
    rows[operator] += rowsGiven;
    nanos[operator] += now - clock;
    clock = now;
  }

  private void stop() {
    for (int i = 0; i < rows.length; i++) {
      meters.get(i).record(rows[i], nanos[i]);
    }
    source.close();
    context.drivers().remove(this);
    context.returnScratch(scratch, empty);
    done.complete(null);
  }
}
