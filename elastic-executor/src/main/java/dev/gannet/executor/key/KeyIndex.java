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

  /** How much wider than that a grid may be, in pages that stay untouched. */
  private static final int MAX_UNTOUCHED = 16;

  private static final int MAX_CELLS = 1 << 30;

  private static final int CACHED_SLOTS = 1 << 15;

  private final int width;
  private final Reservation reservation;
  private long[] keys = {};
  private int size;
  private final int expected;
  private @Nullable Grid grid;

  private Cells cells = new Cells(0);

  /** Empty until the index turns to hashing, which it then keeps to. */
  private long[] slots = {};

  /** Prepares for about {@code expected} keys, so that it need not grow step by step. */
  public KeyIndex(int width, int expected, QueryMemory memory) {
    this.expected = expected;
    this.width = width;
    reservation = memory.reservation();
  }

  public int size() {
    return size;
  }

  /**
   * Writes the id of each row.
   *
   * @param firsts gets the rows that brought new keys, as many as the size grows by
   */
  public void add(LongVector[] words, int rows, int[] ids, int[] firsts, Scratch scratch) {
    int before = size;
    if (grid != null && cells.allocated() > cellBudget(keysAfter(rows))) {
      grid = null;
      turnToHashing(rows);
    } else if (slots.length == 0 && (grid == null || !grid.covers(words))) {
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
      long[] hashes = hashes(words, rows, scratch);
      touchSlots(hashes, rows, ids);
      addToSlots(columns(words), hashes, rows, ids, firsts);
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
      touchSlots(hashes, rows, ids);
      for (int i = 0; i < rows; i++) {
        ids[i] = Slots.id(slots[search(columns, i, hashes[i])]);
      }
    }
  }

  /** Frees the index. Its size stays. */
  public void release() {
    keys = new long[0];
    cells = new Cells(0);
    slots = new long[0];
    reservation.set(0);
  }

  private void addToCells(int rows, int[] cellsThenIds, int[] firsts) {
    Cells known = cells;
    int before = size;
    int next = before;
    for (int i = 0; i < rows; i++) {
      int id = known.id(cellsThenIds[i]);
      if (id == ABSENT) {
        firsts[next - before] = i;
        id = next++;
        known.set(cellsThenIds[i], id);
      }
      cellsThenIds[i] = id;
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
      ids[i] = ids[i] < 0 ? ABSENT : cells.id(ids[i]);
    }
  }

  /** Loads each row's slot in a loop with no branch, so that the cache misses overlap. */
  private void touchSlots(long[] hashes, int rows, int[] unused) {
    if (slots.length > CACHED_SLOTS) {
      for (int i = 0; i < rows; i++) {
        unused[i] = (int) slots[Slots.home(hashes[i], slots.length)];
      }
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
    int budget = cellBudget(keysAfter(rows));
    Grid ofBatch = Grid.around(measured, budget);
    // A batch within a narrow range suggests clustered keys, which touch few of a wide grid's
    // pages.
    grid =
        grid == null || ofBatch == null
            ? ofBatch
            : grid.widened(measured, Math.clamp((long) budget * MAX_UNTOUCHED, 1, MAX_CELLS));
    if (grid == null) {
      turnToHashing(rows);
      return;
    }
    cells = new Cells(grid.cells());
    for (int id = 0; id < size; id++) {
      cells.set(grid.cell(keys, id * width), id);
      if (cells.allocated() > budget) {
        grid = null;
        turnToHashing(rows);
        return;
      }
    }
  }

  /** A few keys are quicker to hash than a large array is to clear. */
  private static int cellBudget(long keyCount) {
    return Math.clamp(
        Math.max(Math.min(FREE_CELLS, keyCount << 10), keyCount * CELLS_PER_KEY), 1, MAX_CELLS);
  }

  private void turnToHashing(int rows) {
    int length = Slots.lengthFor(keysAfter(rows));
    reservation.set(8L * keys.length + 8L * length);
    cells = new Cells(0);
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
    reservation.set(8L * keyWords + 8L * slotCount + cells.bytesAfter(rows));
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
