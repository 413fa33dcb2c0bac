package dev.gannet.metadata.layout;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Tuple;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.Pages;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Walks all the timelines in a range of keys. */
public final class Timelines {
  private Timelines() {}

  /** Gives each timeline with its entries up to a version, oldest first, unless it has none. */
  public static void forEach(
      KeyValueStore store,
      Range range,
      Version until,
      BiConsumer<Timeline, List<Timeline.Entry>> action) {
    PeekingIterator<KeyValue> pairs = Iterators.peekingIterator(Pages.of(store, range).iterator());
    while (pairs.hasNext()) {
      Tuple prefix = prefix(pairs.peek());
      List<Timeline.Entry> entries = new ArrayList<>();
      while (pairs.hasNext() && prefix(pairs.peek()).equals(prefix)) {
        Timeline.Entry entry = Timeline.entry(pairs.next());
        if (!entry.version().isAfter(until)) {
          entries.add(entry);
        }
      }
      if (!entries.isEmpty()) {
        action.accept(new Timeline(prefix), entries);
      }
    }
  }

  /** The ids that the keys of a space start with. It reads one key of each. */
  public static List<Long> ids(KeyValueStore store, KeySpace space) {
    List<Long> ids = new ArrayList<>();
    while (true) {
      Range rest =
          new Range(
              ids.isEmpty() ? space.range().begin : space.range(ids.getLast()).end,
              space.range().end);
      List<KeyValue> next =
          store.run(reader -> reader.range(rest, 1, KeyValueReader.Order.ASCENDING));
      if (next.isEmpty()) {
        return ids;
      }
      ids.add(Tuple.fromBytes(next.getFirst().getKey()).getLong(1));
    }
  }

  private static Tuple prefix(KeyValue pair) {
    return Tuple.fromBytes(pair.getKey()).popBack().popBack();
  }
}
