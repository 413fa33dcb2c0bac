package dev.gannet.functions.kernel;

import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Dictionary;
import dev.gannet.core.vector.DictionaryVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Combines the NULL flags of vectors. {@code null} stands for no NULL at all. */
public final class Nulls {
  private Nulls() {}

  /** The rows that are NULL in either. It may be one of the two arrays, so never write to it. */
  @SuppressWarnings("ShortCircuitBoolean") // A branch per row would be mispredicted.
  public static boolean @Nullable [] union(
      boolean @Nullable [] left, boolean @Nullable [] right, int rows, Scratch scratch) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    boolean[] either = scratch.booleans(rows);
    for (int i = 0; i < rows; i++) {
      either[i] = left[i] | right[i];
    }
    return either;
  }

  /** The rows of a vector, in any form, that are NULL. Never write to the array. */
  public static boolean @Nullable [] of(Vector vector, Scratch scratch) {
    if (!vector.mayHaveNulls()) {
      return null;
    }
    return switch (vector) {
      case FlatVector flat -> flat.nulls();
      case ConstantVector _ -> filled(true, vector.size(), scratch);
      case DictionaryVector(Dictionary dictionary, int[] codes, int size) ->
          Gather.nulls(dictionary.entries().nulls(), codes, size, scratch);
    };
  }

  /** Flags that the caller may change, all with one value. */
  public static boolean[] filled(boolean value, int rows, Scratch scratch) {
    boolean[] flags = scratch.booleans(rows);
    Arrays.fill(flags, 0, rows, value);
    return flags;
  }
}
