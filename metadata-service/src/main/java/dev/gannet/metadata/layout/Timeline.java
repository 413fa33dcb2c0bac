package dev.gannet.metadata.layout;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.ByteArrayUtil;
import com.apple.foundationdb.tuple.Tuple;
import com.apple.foundationdb.tuple.Versionstamp;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.Pages;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The values that one thing has had, each under its commit's version. What lies at or below a
 * version never changes, so a snapshot of any age is read by as many short transactions as it
 * takes.
 */
public record Timeline(Tuple prefix) {

  /** A value and the commit that wrote it. */
  public record Entry(Version version, Tuple value) {}

  /** The value in force at a version. */
  public Optional<Entry> at(KeyValueStore store, Version version) {
    Range range = upTo(version);
    return store.run(reader -> reader.range(range, 1, KeyValueReader.Order.DESCENDING)).stream()
        .findFirst()
        .map(Timeline::entry);
  }

  /** The first {@code limit} values above one version and up to another, oldest first. */
  public List<Entry> between(KeyValueStore store, Version after, Version until, int limit) {
    return Pages.of(store, new Range(keyAfter(after), keyAfter(until)), limit)
        .map(Timeline::entry)
        .toList();
  }

  /** The values above one version and up to another, oldest first, read as they are needed. */
  public Stream<Entry> entries(KeyValueStore store, Version after, Version until) {
    return Pages.of(store, new Range(keyAfter(after), keyAfter(until))).map(Timeline::entry);
  }

  /** The keys of the values up to a version. */
  public Range upTo(Version version) {
    return new Range(prefix.range().begin, keyAfter(version));
  }

  /**
   * The values in force at a version in all the timelines of a space that have one more part after
   * {@code parent}, by that part and in its order.
   */
  public static Map<Object, Tuple> allAt(
      KeyValueStore store, KeySpace space, int parent, Version version) {
    Tuple prefix = space.tuple(parent);
    Map<Object, Tuple> values = new LinkedHashMap<>();
    for (KeyValue pair : Pages.of(store, prefix.range()).toList()) {
      Entry entry = entry(pair);
      if (entry.version().compareTo(version) <= 0) {
        values.put(Tuple.fromBytes(pair.getKey()).get(prefix.size()), entry.value());
      }
    }
    return values;
  }

  /** Whether anything was written above a version. If not, the commit depends on that. */
  public boolean changedAfter(KeyValueTransaction transaction, Version version) {
    Range range = new Range(keyAfter(version), prefix.range().end);
    return !transaction.range(range, 1, KeyValueReader.Order.ASCENDING).isEmpty();
  }

  /** Writes a value under the version that the transaction will commit at. */
  public void append(KeyValueTransaction transaction, int incarnation, Tuple value) {
    byte[] key = key(new Version(incarnation, 0, 0));
    transaction.setStampedKey(key, key.length - Versionstamp.LENGTH, value.pack());
  }

  public byte[] key(Version version) {
    byte[] stamp =
        ByteBuffer.allocate(KeyValueTransaction.STAMP_BYTES)
            .putLong(version.commit())
            .putShort((short) version.order())
            .array();
    return prefix.add(version.incarnation()).add(Versionstamp.complete(stamp)).pack();
  }

  private byte[] keyAfter(Version version) {
    return ByteArrayUtil.join(key(version), new byte[1]);
  }

  static Entry entry(KeyValue pair) {
    return new Entry(
        versionAtEnd(Tuple.fromBytes(pair.getKey())), Tuple.fromBytes(pair.getValue()));
  }

  /** The version that a tuple ends in. */
  public static Version versionAtEnd(Tuple tuple) {
    ByteBuffer stamp = ByteBuffer.wrap(tuple.getVersionstamp(tuple.size() - 1).getBytes());
    return new Version(
        Tuples.integer(tuple, tuple.size() - 2),
        stamp.getLong(),
        Short.toUnsignedInt(stamp.getShort()));
  }
}
