package dev.gannet.metadata.epoch;

import dev.gannet.metadata.kv.KeyValueStore;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Sends this process's heartbeats and fences the epochs that have stopped sending theirs. Silence
 * is measured on this process's clock alone, and only while it can reach the store itself.
 */
public final class Pulse {
  /** The time between heartbeats. */
  public static final Duration INTERVAL = Duration.ofSeconds(1);

  /** How long an epoch may be silent. */
  public static final Duration LEASE = Duration.ofSeconds(15);

  /**
   * A longer gap is this process's own pause, an outage or a jump of its clock, and is not held
   * against others.
   */
  private static final Duration LONGEST_STEP = INTERVAL.multipliedBy(3);

  private record Silence(long beats, Duration length) {}

  private final InstantSource clock;
  private Instant lastBeat;
  private Map<Long, Silence> silences = Map.of();

  public Pulse(InstantSource clock) {
    this.clock = clock;
    lastBeat = clock.instant();
  }

  /** Sends one heartbeat. */
  public synchronized void beat(Epoch epoch) {
    List<Heartbeat> everybody = epoch.beat();
    Duration step = step();
    Map<Long, Silence> updated = new HashMap<>();
    for (Heartbeat other : everybody) {
      Silence known = silences.get(other.epoch());
      Duration length =
          known != null && known.beats() == other.beats()
              ? known.length().plus(step)
              : Duration.ZERO;
      updated.put(other.epoch(), new Silence(other.beats(), length));
      if (length.compareTo(LEASE) >= 0 || other.process().isKnownDead()) {
        fence(epoch.store(), other);
      }
    }
    silences = updated;
  }

  private Duration step() {
    Instant now = clock.instant();
    Duration step = Duration.between(lastBeat, now);
    lastBeat = now;
    return step.isNegative() ? Duration.ZERO : Collections.min(List.of(step, LONGEST_STEP));
  }

  private static void fence(KeyValueStore store, Heartbeat silent) {
    store.run(
        transaction -> {
          if (Heartbeat.of(transaction, silent.epoch()).equals(Optional.of(silent))) {
            Epochs.end(transaction, silent.epoch());
          }
          return silent;
        });
  }
}
