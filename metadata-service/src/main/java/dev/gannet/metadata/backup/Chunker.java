package dev.gannet.metadata.backup;

import com.apple.foundationdb.tuple.Tuple;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Cuts sorted records into chunks. Where a chunk ends depends on a record's first item and not on
 * its place, so the next backup cuts what has not changed in the same way, and finds it there.
 */
final class Chunker {
  private static final int AVERAGE_RECORDS = 2_048;

  /** A chunk is restored in one key-value transaction. */
  private static final int MAX_BYTES = 1_000_000;

  private Chunker() {}

  /**
   * Gives each chunk's bytes to a function that stores them, and returns the keys that it gives.
   */
  static List<String> cut(Stream<Tuple> records, Function<byte[], String> save) {
    List<String> keys = new ArrayList<>();
    List<Tuple> chunk = new ArrayList<>();
    int bytes = 0;
    for (Iterator<Tuple> rest = records.iterator(); rest.hasNext(); ) {
      Tuple next = rest.next();
      chunk.add(next);
      bytes += next.getPackedSize();
      if (bytes >= MAX_BYTES
          || !rest.hasNext()
          || Hashing.murmur3_32_fixed().hashBytes(Tuple.from(next.get(0)).pack()).asInt()
                  % AVERAGE_RECORDS
              == 0) {
        keys.add(save.apply(Tuple.fromList(chunk).pack()));
        chunk.clear();
        bytes = 0;
      }
    }
    return keys;
  }
}
