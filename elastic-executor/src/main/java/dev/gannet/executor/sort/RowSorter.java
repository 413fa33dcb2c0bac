package dev.gannet.executor.sort;

import dev.gannet.core.plan.SortKey;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.ObjectVector;
import dev.gannet.core.vector.Scratch;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * A stable radix sort of row numbers, a word at a time: only rows that tie look at the next word.
 */
final class RowSorter {
  /** What a row needs while it is being sorted. */
  static final int BYTES_PER_ROW = 24;

  private static final int COMPARED_ROWS = 12;
  private static final int INSERTED_WORDS = 64;

  /** Rows that tie on all before word {@code depth} of key {@code key}. */
  private record Ties(int from, int to, int key, int depth) {}

  private final RowOrder order;
  private final FlatVector[] keys;
  private final int[] rows;
  private final int[] spareRows;
  private final long[] words;
  private final long[] spareWords;
  private final int[] counts = new int[257];
  private final Deque<Ties> pending = new ArrayDeque<>();

  private RowSorter(RowOrder order, Batch batch) {
    this.order = order;
    keys = order.keysOf(batch, Scratch.OWNED);
    rows = Scratch.OWNED.sequence(0, batch.size());
    spareRows = new int[batch.size()];
    words = new long[batch.size()];
    spareWords = new long[batch.size()];
  }

  /** The batch's row numbers in order. */
  static int[] sort(RowOrder order, Batch batch) {
    RowSorter sorter = new RowSorter(order, batch);
    sorter.schedule(0, batch.size(), 0, 0);
    while (!sorter.pending.isEmpty()) {
      sorter.separate(sorter.pending.pop());
    }
    return sorter.rows;
  }

  private void schedule(int from, int to, int key, int depth) {
    if (to - from < 2 || key == keys.length) {
      return;
    }
    if (to - from <= COMPARED_ROWS || keys[key] instanceof ObjectVector) {
      mergeSort(from, to);
    } else {
      pending.push(new Ties(from, to, key, depth));
    }
  }

  private void separate(Ties ties) {
    FlatVector column = keys[ties.key];
    SortKey key = order.key(ties.key);
    int from = ties.from;
    int to = ties.to;
    boolean[] nulls = column.nulls();
    if (nulls != null && ties.depth == 0) {
      int boundary = moveFirst(nulls, key.nullsFirst(), from, to);
      schedule(
          key.nullsFirst() ? from : boundary, key.nullsFirst() ? boundary : to, ties.key + 1, 0);
      from = key.nullsFirst() ? boundary : from;
      to = key.nullsFirst() ? to : boundary;
    }
    SortWords.fill(column, ties.depth, rows, from, to, words);
    long flip = key.descending() ? -1 : 0;
    for (int i = from; i < to; i++) {
      words[i] ^= flip;
    }
    sortByWords(from, to);
    int start = from;
    for (int end = from + 1; end <= to; end++) {
      if (end == to || words[end] != words[start]) {
        boolean deeper =
            end - start > 1 && SortWords.continues(column, ties.depth, words[start] ^ flip);
        schedule(start, end, deeper ? ties.key : ties.key + 1, deeper ? ties.depth + 1 : 0);
        start = end;
      }
    }
  }

  /** Puts the rows with a given flag before the others, and gives where the others begin. */
  private int moveFirst(boolean[] flags, boolean first, int from, int to) {
    int front = from;
    int others = 0;
    for (int i = from; i < to; i++) {
      if (flags[rows[i]] == first) {
        rows[front++] = rows[i];
      } else {
        spareRows[others++] = rows[i];
      }
    }
    System.arraycopy(spareRows, 0, rows, front, others);
    return front;
  }

  private void sortByWords(int from, int to) {
    if (to - from <= INSERTED_WORDS) {
      insertByWords(from, to);
      return;
    }
    long differing = 0;
    for (int i = from; i < to; i++) {
      differing |= words[i] ^ words[from];
    }
    for (int shift = 0; shift < 64; shift += 8) {
      if ((differing >>> shift & 0xff) != 0) {
        sortByByte(from, to, shift);
      }
    }
  }

  private void sortByByte(int from, int to, int shift) {

    Arrays.fill(counts, 0);
    for (int i = from; i < to; i++) {
      counts[digit(words[i], shift) + 1]++;
    }
    for (int digit = 1; digit < counts.length; digit++) {
      counts[digit] += counts[digit - 1];
    }
    for (int i = from; i < to; i++) {
      int at = counts[digit(words[i], shift)]++;
      spareWords[at] = words[i];
      spareRows[at] = rows[i];
    }
    System.arraycopy(spareWords, 0, words, from, to - from);
    System.arraycopy(spareRows, 0, rows, from, to - from);
  }

  private static int digit(long word, int shift) {
    return (int) ((word ^ Long.MIN_VALUE) >>> shift) & 0xff;
  }

  private void insertByWords(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int row = rows[i];
      int at = i;
      for (; at > from && words[at - 1] > word; at--) {
        words[at] = words[at - 1];
        rows[at] = rows[at - 1];
      }
      words[at] = word;
      rows[at] = row;
    }
  }

  private void mergeSort(int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(from, middle);
    mergeSort(middle, to);
    System.arraycopy(rows, from, spareRows, from, middle - from);
    int right = middle;
    for (int left = from, at = from; left < middle; at++) {
      boolean takeRight = right < to && order.compare(keys, rows[right], keys, spareRows[left]) < 0;
      rows[at] = takeRight ? rows[right++] : spareRows[left++];
    }
  }
}
