package dev.gannet.formats.parquet.page;

import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import io.airlift.compress.v3.xxhash.XxHash64JavaHasher;
import java.util.Arrays;

/** Hashes of stored values. Sketches in the catalog are made of them, so they must never change. */
final class ValueHashes {
  /** Byte arrays up to this long are hashed as one word. */
  static final int MAX_EXACT_LENGTH = 7;

  private ValueHashes() {}

  /** Two words have the same hash only if they are equal. That is not so for longer arrays. */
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
      int start = values.starts()[i];
      int length = values.lengths()[i];
      hashes[i] =
          length <= MAX_EXACT_LENGTH
              ? XxHash64JavaHasher.hash(asWord(values.data(), start, length), 0)
              : XxHash64JavaHasher.hash(values.data(), start, length, 0);
    }
  }

  /** A few bytes, with their number in the top byte. */
  private static long asWord(byte[] data, int start, int length) {
    long word =
        start <= data.length - Long.BYTES
            ? LittleEndian.getLong(data, start)
            : LittleEndian.getLong(Arrays.copyOfRange(data, start, start + Long.BYTES), 0);
    return (word & ((1L << (8 * length)) - 1)) | ((long) length << 56);
  }

  private static void hashWords(long[] words, int count, long[] hashes) {
    for (int i = 0; i < count; i++) {
      // On one word, each step of XXH64 can be undone.
      hashes[i] = XxHash64JavaHasher.hash(words[i], 0);
    }
  }
}
