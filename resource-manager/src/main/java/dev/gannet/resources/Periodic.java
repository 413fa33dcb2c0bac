package dev.gannet.resources;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** Repeats a chore on a thread of its own. A failure is logged, and does not end the repeats. */
public final class Periodic implements AutoCloseable {
  private static final System.Logger LOGGER = System.getLogger(Periodic.class.getName());
  private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(10);

  private final Semaphore wakeUps = new Semaphore(0);
  private final Thread thread;
  private volatile boolean closed;
  private String lastFailure = "";

  private Periodic(String name, Duration interval, Runnable chore) {
    thread = Thread.ofPlatform().name(name).daemon().unstarted(() -> repeat(interval, chore));
  }

  /** The first run comes after one interval. */
  public static Periodic start(String name, Duration interval, Runnable chore) {
    Periodic periodic = new Periodic(name, interval, chore);
    periodic.thread.start();
    return periodic;
  }

  /** Has the chore run once more without waiting for its interval. */
  public void hasten() {
    wakeUps.release();
  }

  private void repeat(Duration interval, Runnable chore) {
    while (true) {
      var _ = Uninterruptibles.tryAcquireUninterruptibly(wakeUps, interval);
      wakeUps.drainPermits();
      if (closed) {
        return;
      }
      try {
        chore.run();
        lastFailure = "";
      } catch (RuntimeException | OutOfMemoryError e) {
        if (!closed && !e.toString().equals(lastFailure)) {
          lastFailure = e.toString();
          LOGGER.log(System.Logger.Level.WARNING, thread.getName() + " failed: " + e);
        }
      }
    }
  }

  /** Waits a while for a run that is under way. */
  @Override
  public void close() {
    closed = true;
    hasten();
    Uninterruptibles.joinUninterruptibly(thread, CLOSE_PATIENCE);
  }
}
