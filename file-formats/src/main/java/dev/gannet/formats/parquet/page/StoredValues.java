package dev.gannet.formats.parquet.page;

import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A decoded column chunk, still in its physical type. It owns its arrays. */
public sealed interface StoredValues {
  /** One slot for each row. This may reuse the arrays, so it is the object's last use. */
  FlatVector flatten();

  /** Values that had no dictionary. */
  record Flat(FlatVector values) implements StoredValues {
    @Override
    public FlatVector flatten() {
      return values;
    }
  }

  /**
   * Values as positions in a dictionary.
   *
   * @param entries if any row is NULL, they end with a NULL, which is that row's entry
   */
  record Coded(FlatVector entries, long[] codes, boolean @Nullable [] nulls)
      implements StoredValues {
    @Override
    public FlatVector flatten() {
      if (entries instanceof LongVector words) {
        long[] values = words.values();
        for (int i = 0; i < codes.length; i++) {
          codes[i] = values[(int) codes[i]];
        }
        return new LongVector(codes, nulls, codes.length);
      }
      int[] rows = new int[codes.length];
      Arrays.setAll(rows, i -> (int) codes[i]);
      return entries.take(rows, rows.length, Scratch.OWNED);
    }
  }
}
