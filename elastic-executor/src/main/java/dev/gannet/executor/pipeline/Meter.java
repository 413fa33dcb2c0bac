package dev.gannet.executor.pipeline;

import dev.gannet.core.control.OperatorProfile;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** Counts the work of one plan node, from any thread. */
public final class Meter {
  private final LongAdder rows = new LongAdder();
  private final LongAdder nanos = new LongAdder();
  private final Map<String, Long> counters = new LinkedHashMap<>();

  public void record(long rowsGiven, long nanosSpent) {
    rows.add(rowsGiven);
    nanos.add(nanosSpent);
  }

  public synchronized void count(String label, long amount) {
    if (amount != 0) {
      counters.merge(label, amount, Long::sum);
    }
  }

  public synchronized OperatorProfile profile() {
    return new OperatorProfile(rows.sum(), nanos.sum(), new LinkedHashMap<>(counters));
  }
}
