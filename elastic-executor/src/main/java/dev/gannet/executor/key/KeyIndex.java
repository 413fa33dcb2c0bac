package dev.gannet.executor.key;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.memory.Reservation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct rows of words from 0, in order of arrival. It indexes an array while the words
 * stay within a small or well-filled grid, and otherwise hashes. Once nothing more is added, any
 * thread may look up.
 */
public final class KeyIndex {
  public static final int ABSENT = -1;

  /** A grid may have this many cells whatever it holds, and more in proportion to its keys. */
  private static final int FREE_CELLS = 1 << 19;

  private static final int CELLS_PER_KEY = 24;
  private static final int MAX_CELLS = 1 << 28;

  private final int width;
  private final Reservation reservation;
  private long[] keys = {};
  private int size;
  private int expected;
  private @Nullable Grid grid;

  /** While there is a grid: each cell's id plus one. */
  private int[] cells = {};

  /** Empty until the index turns to hashing, which it then keeps to. */
  private long[] slots = {};

  public KeyIndex(int width, QueryMemory memory) {
    this.width = width;
    reservation = memory.reservation();
  }

  public int size() {
    return size;
  }

  /** Prepares for about this many keys, so that the index need not grow step by step. */
  public void expect(int keyCount) {
    expected = keyCount;
  }

  /**
   * Writes the id of each row.
   *
   * @param firsts gets the rows that brought new keys, as many as the size grows by
   */
  public void add(LongVector[] words, int rows, int[] ids, int[] firsts, Scratch scratch) {
    int before = size;
    if (slots.length == 0 && (grid == null || !grid.covers(words))) {
      regrid(words, rows);
    }
    makeRoom(rows);
    if (grid != null) {
      grid.locate(words, rows, ids);
      addToCells(rows, ids, firsts);
      for (int word = 0; word < width; word++) {
        long[] values = words[word].values();
        for (int id = before; id < size; id++) {
          keys[id * width + word] = values[firsts[id - before]];
        }
      }
    } else {
      addToSlots(columns(words), hashes(words, rows, scratch), rows, ids, firsts);
    }
  }

  /** Writes the id of each row, or {@link #ABSENT}. */
  public void find(LongVector[] words, int rows, int[] ids, Scratch scratch) {
    if (size == 0) {
      Arrays.fill(ids, 0, rows, ABSENT);
    } else if (grid != null) {
      findInCells(grid, words, rows, ids);
    } else {
      long[][] columns = columns(words);
      long[] hashes = hashes(words, rows, scratch);
      for (int i = 0; i < rows; i++) {
        ids[i] = Slots.id(slots[search(columns, i, hashes[i])]);
      }
    }
  }

  /** Frees the index. Its size stays. */
  public void release() {
    keys = new long[0];
    cells = new int[0];
    slots = new long[0];
    reservation.set(0);
  }

  private void addToCells(int rows, int[] cellsThenIds, int[] firsts) {
    int[] known = cells;
    int before = size;
    int next = before;
    for (int i = 0; i < rows; i++) {
      int id = known[cellsThenIds[i]];
      if (id == 0) {
        firsts[next - before] = i;
        id = ++next;
        known[cellsThenIds[i]] = id;
      }
      cellsThenIds[i] = id - 1;
    }
    size = next;
  }

  private void findInCells(Grid layout, LongVector[] words, int rows, int[] ids) {
    if (layout.covers(words)) {
      layout.locate(words, rows, ids);
    } else {
      long[] row = new long[width];
      for (int i = 0; i < rows; i++) {
        for (int word = 0; word < width; word++) {
          row[word] = words[word].values()[i];
        }
        ids[i] = layout.cell(row, 0);
      }
    }
    for (int i = 0; i < rows; i++) {
      ids[i] = ids[i] < 0 ? ABSENT : cells[ids[i]] - 1;
    }
  }

  private void addToSlots(long[][] columns, long[] hashes, int rows, int[] ids, int[] firsts) {
    int before = size;
    for (int i = 0; i < rows; i++) {
      int at = search(columns, i, hashes[i]);
      if (slots[at] == 0) {
        for (int word = 0; word < width; word++) {
          keys[size * width + word] = columns[word][i];
        }
        firsts[size - before] = i;
        slots[at] = Slots.of(hashes[i], size++);
      }
      ids[i] = Slots.id(slots[at]);
    }
  }

  /** The slot that holds a row's key, or the empty one where it belongs. */
  private int search(long[][] columns, int row, long hash) {
    long[] table = slots;
    int at = Slots.home(hash, table.length);
    while (table[at] != 0
        && !(Slots.mayHold(table[at], hash) && holds(Slots.id(table[at]), columns, row))) {
      at = (at + 1) & (table.length - 1);
    }
    return at;
  }

  private boolean holds(int id, long[][] columns, int row) {
    long difference = 0;
    for (int word = 0; word < columns.length; word++) {
      difference |= keys[id * width + word] ^ columns[word][row];
    }
    return difference == 0;
  }

  private void regrid(LongVector[] words, int rows) {
    LongVector[] measured =
        Arrays.stream(words).map(LongVector::measured).toArray(LongVector[]::new);
    if (grid != null && grid.covers(measured)) {
      return;
    }
    long keysSoon = keysAfter(rows);
    // A few keys are quicker to hash than a large array is to clear.
    int maxCells =
        Math.clamp(
            Math.max(Math.min(FREE_CELLS, keysSoon << 10), keysSoon * CELLS_PER_KEY), 1, MAX_CELLS);
    grid = grid == null ? Grid.around(measured, maxCells) : grid.widened(measured, maxCells);
    if (grid == null) {
      turnToHashing(rows);
      return;
    }
    reservation.set(8L * keys.length + 4L * grid.cells());
    cells = new int[grid.cells()];
    for (int id = 0; id < size; id++) {
      cells[grid.cell(keys, id * width)] = id + 1;
    }
  }

  private void turnToHashing(int rows) {
    int length = Slots.lengthFor(keysAfter(rows));
    reservation.set(8L * keys.length + 8L * length);
    cells = new int[0];
    slots = new long[length];
    for (int id = 0; id < size; id++) {
      long hash = 0;
      for (int word = 0; word < width; word++) {
        hash = Hashes.combine(hash, keys[id * width + word]);
      }
      Slots.place(slots, Slots.of(hash, id));
    }
  }

  private long keysAfter(int rows) {
    return Math.max(expected, (long) size + rows);
  }

  private void makeRoom(int rows) {
    long most = keysAfter(rows);
    long keyWords =
        most * width <= keys.length ? keys.length : Math.max(most * width, 2L * keys.length);
    int slotCount = grid != null ? 0 : Math.max(slots.length, Slots.lengthFor(most));
    reservation.set(8L * keyWords + 8L * slotCount + 4L * cells.length);
    if (keyWords > Integer.MAX_VALUE - 8) {
      throw SqlError.of(SqlState.PROGRAM_LIMIT_EXCEEDED, "the keys of a hash table exceed 16 GB");
    } else if (keyWords > keys.length) {
      keys = Arrays.copyOf(keys, (int) keyWords);
    }
    if (slotCount > slots.length) {
      slots = Slots.resized(slots, slotCount);
    }
  }

  private static long[][] columns(LongVector[] words) {
    long[][] columns = new long[words.length][];
    Arrays.setAll(columns, word -> words[word].values());
    return columns;
  }

  private static long[] hashes(LongVector[] words, int rows, Scratch scratch) {
    long[] hashes = scratch.longs(rows);
    Arrays.fill(hashes, 0, rows, 0);
    for (LongVector word : words) {
      long[] values = word.values();
      for (int i = 0; i < rows; i++) {
        hashes[i] = Hashes.combine(hashes[i], values[i]);
      }
    }
    return hashes;
  }
}
