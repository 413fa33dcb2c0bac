package dev.gannet.metadata.kv;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.ByteArrayUtil;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a range of any size, by as many short transactions as it takes. */
public final class Pages {
  private static final int PAGE_PAIRS = 256;

  private Pages() {}

  /** The pairs in order. Each page is read when the stream reaches it, at a version of its own. */
  public static Stream<KeyValue> of(KeyValueStore store, Range range) {
    return inPages(store, range, PAGE_PAIRS);
  }

  /** The first {@code limit} pairs. */
  public static Stream<KeyValue> of(KeyValueStore store, Range range, int limit) {
    return inPages(store, range, Math.min(limit, PAGE_PAIRS)).limit(limit);
  }

  private static Stream<KeyValue> inPages(KeyValueStore store, Range range, int pagePairs) {
    return Streams.stream(
        new AbstractIterator<KeyValue>() {
          private byte @Nullable [] rest = range.begin;
          private Iterator<KeyValue> page = Collections.emptyIterator();

          @Override
          protected @Nullable KeyValue computeNext() {
            if (!page.hasNext() && rest != null) {
              Range unread = new Range(rest, range.end);
              List<KeyValue> pairs =
                  store.run(
                      reader -> reader.range(unread, pagePairs, KeyValueReader.Order.ASCENDING));
              rest =
                  pairs.size() < pagePairs
                      ? null
                      : ByteArrayUtil.join(pairs.getLast().getKey(), new byte[1]);
              page = pairs.iterator();
            }
            return page.hasNext() ? page.next() : endOfData();
          }
        });
  }
}
