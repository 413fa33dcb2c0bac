package dev.gannet.coordinator.session;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a session last had from each sequence, for {@code currval} and {@code lastval}. Any thread
 * may call it.
 */
public final class DrawnValues {
  private final Map<Integer, Long> bySequence = new HashMap<>();
  private int lastSequence;

  public synchronized void drew(int sequence, long value) {
    set(sequence, value);
    lastSequence = sequence;
  }

  public synchronized void set(int sequence, long value) {
    bySequence.put(sequence, value);
  }

  public synchronized Optional<Long> current(int sequence) {
    return Optional.ofNullable(bySequence.get(sequence));
  }

  /** The OID of the sequence that it last drew from, or 0. */
  public synchronized int lastSequence() {
    return lastSequence;
  }

  public synchronized void clear() {
    bySequence.clear();
  }
}
