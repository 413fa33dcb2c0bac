package dev.gannet.metadata.jdbc;

import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.ByteArrayUtil;
import com.apple.foundationdb.tuple.Tuple;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;

/** A set of keys, as disjoint half-open ranges. */
final class KeyRanges {
  private final TreeMap<byte[], byte[]> endByBegin = new TreeMap<>(Arrays::compareUnsigned);

  /** The least key above this one. */
  static byte[] after(byte[] key) {
    return ByteArrayUtil.join(key, new byte[1]);
  }

  static Range only(byte[] key) {
    return new Range(key, after(key));
  }

  static boolean isEmpty(Range range) {
    return Arrays.compareUnsigned(range.begin, range.end) >= 0;
  }

  static KeyRanges unpack(byte[] packed) {
    KeyRanges ranges = new KeyRanges();
    List<Object> bounds = Tuple.fromBytes(packed).getItems();
    for (int i = 0; i < bounds.size(); i += 2) {
      ranges.endByBegin.put((byte[]) bounds.get(i), (byte[]) bounds.get(i + 1));
    }
    return ranges;
  }

  byte[] pack() {
    List<byte[]> bounds = new ArrayList<>();
    endByBegin.forEach((begin, end) -> Collections.addAll(bounds, begin, end));
    return Tuple.fromList(bounds).pack();
  }

  boolean isEmpty() {
    return endByBegin.isEmpty();
  }

  void add(Range range) {
    if (isEmpty(range)) {
      return;
    }
    byte[] begin = range.begin;
    byte[] end = range.end;
    for (var touching = endByBegin.floorEntry(end);
        touching != null && Arrays.compareUnsigned(touching.getValue(), begin) >= 0;
        touching = endByBegin.floorEntry(end)) {
      begin = Arrays.compareUnsigned(touching.getKey(), begin) < 0 ? touching.getKey() : begin;
      end = Arrays.compareUnsigned(touching.getValue(), end) > 0 ? touching.getValue() : end;
      endByBegin.remove(touching.getKey());
    }
    endByBegin.put(begin, end);
  }

  boolean overlaps(Range range) {
    var last = endByBegin.lowerEntry(range.end);
    return last != null
        && Arrays.compareUnsigned(last.getValue(), range.begin) > 0
        && !isEmpty(range);
  }

  boolean overlaps(KeyRanges other) {
    return other.endByBegin.entrySet().stream()
        .anyMatch(range -> overlaps(new Range(range.getKey(), range.getValue())));
  }
}
