package dev.gannet.deploy.testing;

import com.google.common.base.Stopwatch;
import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits for what must come, however slow the machine. */
public final class Eventually {
  private static final Duration LIMIT = Duration.ofMinutes(3);
  private static final Duration CHECK = Duration.ofMillis(50);

  private Eventually() {}

  public static void holds(String what, Callable<Boolean> condition) {
    equal(what, true, condition);
  }

  public static <T> void equal(String what, T expected, Callable<T> actual) {
    Stopwatch waited = Stopwatch.createStarted();
    try {
      for (T seen = actual.call(); !expected.equals(seen); seen = actual.call()) {
        if (waited.elapsed().compareTo(LIMIT) > 0) {
          throw new AssertionError("%s: still %s, and not %s".formatted(what, seen, expected));
        }
        Thread.sleep(CHECK);
      }
    } catch (Exception e) {
      throw new AssertionError("while waiting for: " + what, e);
    }
  }
}
