package dev.gannet.core.storage;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import java.nio.ByteBuffer;

/**
 * Estimates how many distinct values there are, with a standard error of about 3%. The sketches of
 * several files merge into the sketch of all their rows.
 *
 * <p>It is a HyperLogLog of 1,024 registers. Serialized, it is a tag and then either every
 * register, or, while that is shorter, 16 bits for each one in use: its index and its rank.
 */
public final class DistinctSketch {
  private static final int INDEX_BITS = 10;
  private static final int REGISTERS = 1 << INDEX_BITS;
  private static final int RANK_BITS = 6;
  private static final int RANK_MASK = (1 << RANK_BITS) - 1;
  private static final byte SPARSE = 1;
  private static final byte DENSE = 2;

  private final byte[] ranks = new byte[REGISTERS];

  /** Adds the values that have these hashes, all of whose 64 bits must be well mixed. */
  public void addHashes(long[] hashes, int count) {
    for (int i = 0; i < count; i++) {
      add(hashes[i]);
    }
  }

  /** Adds the value that has this hash. */
  public void add(long hash) {
    raise((int) hash & (REGISTERS - 1), Long.numberOfLeadingZeros(hash | (REGISTERS - 1)) + 1);
  }

  /** Adds the values of a serialized sketch. An empty string stands for no values. */
  public DistinctSketch merge(Bytes serialized) {
    byte[] bytes = serialized.array();
    if (bytes.length == 1 + REGISTERS && bytes[0] == DENSE) {
      for (int index = 0; index < REGISTERS; index++) {
        raise(index, bytes[1 + index] & RANK_MASK);
      }
    } else if (bytes.length % 2 == 1 && bytes[0] == SPARSE) {
      ByteBuffer entries = ByteBuffer.wrap(bytes, 1, bytes.length - 1);
      while (entries.hasRemaining()) {
        char entry = entries.getChar();
        raise(entry >>> RANK_BITS, entry & RANK_MASK);
      }
    } else if (bytes.length > 0) {
      throw SqlError.of(SqlState.DATA_CORRUPTED, "a distinct-count sketch is damaged");
    }
    return this;
  }

  public DistinctSketch merge(DistinctSketch other) {
    for (int index = 0; index < REGISTERS; index++) {
      raise(index, other.ranks[index]);
    }
    return this;
  }

  /** The number of distinct values other than NULL. It can exceed the number of rows a little. */
  public long estimate() {
    int unused = unusedRegisters();
    if (unused == REGISTERS) {
      return 0;
    }
    double sum = REGISTERS * weightOfUnused((double) unused / REGISTERS);
    for (byte rank : ranks) {
      sum += rank == 0 ? 0 : Math.scalb(1.0, -rank);
    }
    return Math.round((double) REGISTERS * REGISTERS / (2 * Math.log(2) * sum));
  }

  public Bytes serialize() {
    int sparseBytes = 2 * (REGISTERS - unusedRegisters());
    if (sparseBytes >= REGISTERS) {
      return Bytes.wrap(ByteBuffer.allocate(1 + REGISTERS).put(DENSE).put(ranks).array());
    }
    ByteBuffer entries = ByteBuffer.allocate(1 + sparseBytes).put(SPARSE);
    for (int index = 0; index < REGISTERS; index++) {
      if (ranks[index] != 0) {
        entries.putChar((char) ((index << RANK_BITS) | ranks[index]));
      }
    }
    return Bytes.wrap(entries.array());
  }

  private void raise(int index, int rank) {
    if (rank > ranks[index]) {
      ranks[index] = (byte) rank;
    }
  }

  private int unusedRegisters() {
    int unused = 0;
    for (byte rank : ranks) {
      unused += rank == 0 ? 1 : 0;
    }
    return unused;
  }

  /** The series x + x^2 + 2x^4 + 4x^8 + ..., which removes the bias at small counts. */
  private static double weightOfUnused(double share) {
    double sum = share;
    double factor = 1;
    for (double power = share * share; power > 1e-12; power *= power) {
      sum += factor * power;
      factor *= 2;
    }
    return sum;
  }
}
