package dev.gannet.core.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * Lends arrays to one thread for the life of a batch, so that hot loops allocate nothing and keep
 * writing to memory that is in the processor's cache. It is a stack: {@link #release} takes back
 * all that was lent since a {@link #mark}. A lent array holds arbitrary values and may be longer
 * than asked for.
 */
public final class Scratch {
  /**
   * Lends new arrays and never takes them back, for vectors that are kept. Any thread may use it.
   */
  public static final Scratch OWNED = new Scratch(false, false);

  /** A depth of the stack. */
  public record Mark(int longs, int ints, int doubles, int booleans, int bytes) {}

  private final boolean pooled;
  private final boolean poisons;
  private final Pool<long[]> longs =
      new Pool<>(long[]::new, a -> Arrays.fill(a, 0x5a5a5a5a5a5a5a5aL));
  private final Pool<int[]> ints = new Pool<>(int[]::new, a -> Arrays.fill(a, 0x5a5a5a5a));
  private final Pool<double[]> doubles = new Pool<>(double[]::new, a -> Arrays.fill(a, Double.NaN));
  private final Pool<boolean[]> booleans = new Pool<>(boolean[]::new, a -> Arrays.fill(a, true));
  private final Pool<byte[]> bytes = new Pool<>(byte[]::new, a -> Arrays.fill(a, (byte) 0x5a));

  public Scratch() {
    this(true, false);
  }

  private Scratch(boolean pooled, boolean poisons) {
    this.pooled = pooled;
    this.poisons = poisons;
  }

  /** One that spoils what it lends and takes back, to expose code that trusts or keeps an array. */
  public static Scratch poisoning() {
    return new Scratch(true, true);
  }

  public long[] longs(int length) {
    return longs.lend(length);
  }

  public int[] ints(int length) {
    return ints.lend(length);
  }

  public double[] doubles(int length) {
    return doubles.lend(length);
  }

  public boolean[] booleans(int length) {
    return booleans.lend(length);
  }

  public byte[] bytes(int length) {
    return bytes.lend(length);
  }

  /** The selection vector of {@code count} rows in a row, starting at {@code from}. */
  public int[] sequence(int from, int count) {
    int[] rows = ints(count);
    for (int i = 0; i < count; i++) {
      rows[i] = from + i;
    }
    return rows;
  }

  public Mark mark() {
    return new Mark(longs.lent, ints.lent, doubles.lent, booleans.lent, bytes.lent);
  }

  public void release(Mark mark) {
    longs.release(mark.longs);
    ints.release(mark.ints);
    doubles.release(mark.doubles);
    booleans.release(mark.booleans);
    bytes.release(mark.bytes);
  }

  private final class Pool<A> {
    private final IntFunction<A> allocate;
    private final Consumer<A> poison;
    private final List<A> arrays = new ArrayList<>();
    private int[] lengths = new int[16];
    private int lent;

    Pool(IntFunction<A> allocate, Consumer<A> poison) {
      this.allocate = allocate;
      this.poison = poison;
    }

    A lend(int length) {
      if (!pooled) {
        return allocate.apply(length);
      }
      if (lent == arrays.size() || lengths[lent] < length) {
        enlarge(length);
      }
      return arrays.get(lent++);
    }

    private void enlarge(int length) {
      // Room to spare keeps a slot from growing a little with every batch.
      int capacity = Math.max(length, Math.min(length * 2, Batch.DEFAULT_ROWS));
      A array = allocate.apply(capacity);
      if (poisons) {
        poison.accept(array);
      }
      if (lent < arrays.size()) {
        arrays.set(lent, array);
      } else {
        arrays.add(array);
        lengths = lent < lengths.length ? lengths : Arrays.copyOf(lengths, lent * 2);
      }
      lengths[lent] = capacity;
    }

    void release(int depth) {
      if (poisons) {
        arrays.subList(depth, lent).forEach(poison);
      }
      lent = depth;
    }
  }
}
