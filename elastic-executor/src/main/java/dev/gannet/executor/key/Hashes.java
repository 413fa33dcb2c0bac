package dev.gannet.executor.key;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The hash functions of in-memory tables and of motions. None is ever stored. */
public final class Hashes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ODD_A = 0x9e3779b97f4a7c15L;
  private static final long ODD_B = 0xd6e8feb86659fd93L;

  private Hashes() {}

  /** Adds a word to a hash. The high bits of the result are the best mixed. */
  public static long combine(long hash, long word) {
    long mixed = (hash + word) * ODD_A;
    return (mixed ^ (mixed >>> 32)) * ODD_B;
  }

  static long ofBytes(byte[] data, int start, int length) {
    long hash = length;
    if (length < 8) {
      long word = 0;
      for (int i = 0; i < length; i++) {
        word = word << 8 | (data[start + i] & 0xff);
      }
      return combine(hash << 56, word);
    }
    int last = start + length - 8;
    for (int at = start; at < last; at += 8) {
      hash = combine(hash, (long) WORDS.get(data, at));
    }
    return combine(hash, (long) WORDS.get(data, last));
  }
}
