package dev.gannet.metadata.collect;

import dev.gannet.metadata.Version;
import dev.gannet.metadata.epoch.Heartbeat;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.layout.IdSequence;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Who could still read or commit, at one moment.
 *
 * @param live the heartbeats, by epoch
 * @param firstUnborn the lowest epoch that had not started
 */
record Writers(Map<Long, Heartbeat> live, long firstUnborn) {
  static Writers read(KeyValueReader reader) {
    return new Writers(
        Heartbeat.all(reader).stream()
            .collect(Collectors.toMap(Heartbeat::epoch, Function.identity())),
        IdSequence.firstFree(reader, IdSequence.Counter.EPOCH));
  }

  /** No snapshot, present or future, is older. The caller's own epoch is among the live ones. */
  Version floor() {
    return live.values().stream().map(Heartbeat::floor).min(Version::compareTo).orElseThrow();
  }

  boolean isDead(long epoch) {
    return epoch < firstUnborn && !live.containsKey(epoch);
  }

  /** Whether a piece of work had already committed, or never will. */
  boolean hasFinished(long epoch, long number) {
    Heartbeat heartbeat = live.get(epoch);
    return heartbeat == null ? isDead(epoch) : number < heartbeat.unfinished();
  }
}
