package dev.gannet.metadata.kv;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the store at a transaction's read version, with that transaction's own writes on top. */
public interface KeyValueReader {
  /** The direction of a range read, in unsigned byte order. */
  enum Order {
    ASCENDING,
    DESCENDING
  }

  byte @Nullable [] get(byte[] key);

  /** The first {@code limit} pairs, which must be positive; fewer only if the range has no more. */
  List<KeyValue> range(Range range, int limit, Order order);
}
