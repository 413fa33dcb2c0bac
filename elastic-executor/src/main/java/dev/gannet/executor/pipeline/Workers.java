package dev.gannet.executor.pipeline;

import dev.gannet.core.vector.Scratch;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;

/** An executor's threads, and the scratch memory that its drivers pass on to one another. */
public final class Workers implements java.util.concurrent.Executor, AutoCloseable {
  private final ForkJoinPool pool;
  private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
  private final Deque<Scratch> idleScratch = new ConcurrentLinkedDeque<>();

  public Workers(String name, int threads) {
    // A fork-join pool replaces a thread that declares itself blocked, as pg_sleep does.
    pool =
        new ForkJoinPool(
            threads,
            owner -> {
              ForkJoinWorkerThread thread =
                  ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(owner);
              thread.setName(name + "-worker");
              return thread;
            },
            null,
            true);
  }

  public int threads() {
    return pool.getParallelism();
  }

  @Override
  public void execute(Runnable work) {
    // A worker stays with one of the pool's queues while that has work, which a long query's always
    // has. So the pool only counts turns, and each goes to whoever has waited longest.
    waiting.add(work);
    var _ = pool.externalSubmit(ForkJoinTask.adapt(() -> waiting.remove().run()));
  }

  Scratch takeScratch() {
    Scratch scratch = idleScratch.pollFirst();
    return scratch == null ? new Scratch() : scratch;
  }

  void returnScratch(Scratch scratch) {
    if (idleScratch.size() < 2 * threads()) {
      idleScratch.addFirst(scratch);
    }
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
