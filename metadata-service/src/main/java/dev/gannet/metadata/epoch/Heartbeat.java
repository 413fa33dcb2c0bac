package dev.gannet.metadata.epoch;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Tuples;
import java.util.List;
import java.util.Optional;

/**
 * What a live epoch last said of itself.
 *
 * @param beats rises with each heartbeat
 * @param floor no snapshot of the epoch, present or future, is older
 * @param unfinished work with a lower number is over, and can no longer commit
 */
public record Heartbeat(
    long epoch, long beats, Version floor, long unfinished, ProcessIdentity process) {
  /** Of every live epoch, lowest first. */
  public static List<Heartbeat> all(KeyValueReader reader) {
    return reader
        .range(KeySpace.HEARTBEAT.range(), Integer.MAX_VALUE, KeyValueReader.Order.ASCENDING)
        .stream()
        .map(pair -> decode(Tuple.fromBytes(pair.getKey()).getLong(1), pair.getValue()))
        .toList();
  }

  static Optional<Heartbeat> of(KeyValueReader reader, long epoch) {
    return Optional.ofNullable(reader.get(KeySpace.HEARTBEAT.key(epoch)))
        .map(value -> decode(epoch, value));
  }

  private static Heartbeat decode(long epoch, byte[] bytes) {
    Tuple value = Tuple.fromBytes(bytes);
    return new Heartbeat(
        epoch,
        value.getLong(0),
        Tuples.version(value.getNestedTuple(1)),
        value.getLong(2),
        new ProcessIdentity(value.getString(3), value.getLong(4)));
  }

  void write(KeyValueTransaction transaction) {
    transaction.set(
        KeySpace.HEARTBEAT.key(epoch),
        Tuple.from(beats, Tuples.of(floor), unfinished, process.system(), process.pid()).pack());
  }
}
