package dev.gannet.metadata.epoch;

import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.layout.KeySpace;
import java.util.List;

/**
 * Which epochs are alive. An epoch is alive from the moment that it has a number, and once dead
 * stays dead.
 */
public final class Epochs {
  private Epochs() {}

  /**
   * Asked in a transaction that commits, the answer holds at its commit. Heartbeats do not conflict
   * with it.
   */
  public static boolean isAlive(KeyValueReader reader, long epoch) {
    return reader.get(KeySpace.EPOCH.key(epoch)) != null;
  }

  /** Lowest first. */
  public static List<Long> live(KeyValueReader reader) {
    return reader
        .range(KeySpace.EPOCH.range(), Integer.MAX_VALUE, KeyValueReader.Order.ASCENDING)
        .stream()
        .map(pair -> Tuple.fromBytes(pair.getKey()).getLong(1))
        .toList();
  }

  /** Fences an epoch: none of its key-value transactions reads or commits after this one. */
  public static void end(KeyValueTransaction transaction, long epoch) {
    for (KeySpace space : List.of(KeySpace.EPOCH, KeySpace.HEARTBEAT, KeySpace.COMMIT)) {
      transaction.clear(Range.startsWith(space.key(epoch)));
    }
  }
}
