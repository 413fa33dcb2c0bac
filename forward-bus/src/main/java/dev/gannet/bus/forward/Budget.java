package dev.gannet.bus.forward;

import java.util.ArrayList;
import java.util.List;

/**
 * One half of a forward node's buffer pool. A packet that has been read is always taken, and
 * readers stop while the budget is spent.
 */
final class Budget {
  private final long limitBytes;
  private final List<Runnable> waiting = new ArrayList<>();
  private long usedBytes;

  Budget(long limitBytes) {
    this.limitBytes = limitBytes;
  }

  synchronized void take(int bytes) {
    usedBytes += bytes;
  }

  synchronized void giveBack(int bytes) {
    usedBytes -= bytes;
    if (usedBytes < limitBytes && !waiting.isEmpty()) {
      waiting.forEach(Runnable::run);
      waiting.clear();
    }
  }

  /** Whether a reader must stop. If so, it is resumed by the callback, which must take no lock. */
  synchronized boolean stops(Runnable resume) {
    if (usedBytes < limitBytes) {
      return false;
    } else if (!waiting.contains(resume)) {
      waiting.add(resume);
    }
    return true;
  }

  synchronized long usedBytes() {
    return usedBytes;
  }
}
