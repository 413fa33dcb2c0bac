package dev.gannet.formats.parquet.page;

import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import io.airlift.compress.v3.xxhash.XxHash64JavaHasher;

/** Hashes of stored values. Sketches in the catalog are made of them, so they must never change. */
final class ValueHashes {
  private ValueHashes() {}

  /** Two words have the same hash only if they are equal. That is not so for byte arrays. */
  static long[] of(FlatVector values, Scratch scratch) {
    long[] hashes = scratch.longs(values.size());
    if (values instanceof BytesVector binary) {
      hashBinary(binary, hashes);
    } else {
      hashWords(((LongVector) values).values(), values.size(), hashes);
    }
    return hashes;
  }

  private static void hashBinary(BytesVector values, long[] hashes) {
    for (int i = 0; i < values.size(); i++) {
      hashes[i] =
          XxHash64JavaHasher.hash(values.data(), values.starts()[i], values.lengths()[i], 0);
    }
  }

  private static void hashWords(long[] words, int count, long[] hashes) {
    for (int i = 0; i < count; i++) {
      // On one word, each step of XXH64 can be undone.
      hashes[i] = XxHash64JavaHasher.hash(words[i], 0);
    }
  }
}
