package dev.gannet.bus.wire;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;

/** Serves queries in turn, and each query's items in order. It is not thread-safe. */
public final class FairQueue<T> {
  private final LinkedHashMap<Long, ArrayDeque<T>> queries = new LinkedHashMap<>();

  public void add(long query, T item) {
    queries.computeIfAbsent(query, _ -> new ArrayDeque<>()).add(item);
  }

  public boolean isEmpty() {
    return queries.isEmpty();
  }

  public T peek() {
    return queries.firstEntry().getValue().getFirst();
  }

  /** Takes the item that {@link #peek} gives, and sends its query to the back. */
  public T remove() {
    Map.Entry<Long, ArrayDeque<T>> first = queries.pollFirstEntry();
    T item = first.getValue().removeFirst();
    if (!first.getValue().isEmpty()) {
      queries.put(first.getKey(), first.getValue());
    }
    return item;
  }
}
