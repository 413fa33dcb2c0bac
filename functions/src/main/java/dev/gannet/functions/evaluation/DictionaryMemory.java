package dev.gannet.functions.evaluation;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Dictionary;
import dev.gannet.core.vector.DictionaryVector;
import dev.gannet.core.vector.Scratch;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.BiFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Remembers the result of some work on all the entries of the dictionaries met most recently. */
final class DictionaryMemory<T> {
  /** A thread reads one row group at a time, but a join's output may alternate among several. */
  private static final int MAX_DICTIONARIES = 16;

  /** The work is done once the entries outnumber the rows seen by no more than this factor. */
  private static final int MAX_ENTRIES_PER_ROW = 2;

  private static final class Memo<T> {
    private long rows;
    private boolean tried;
    private @Nullable T result;
  }

  private final SequencedMap<Dictionary, Memo<T>> memos =
      new LinkedHashMap<>(MAX_DICTIONARIES, 0.75f, true);
  private final Slots slots;
  private final int slot;
  private final BiFunction<Dictionary, Scratch, T> work;

  /** For work on the column in a slot. Its result must own its arrays. */
  DictionaryMemory(Slots slots, int slot, BiFunction<Dictionary, Scratch, T> work) {
    this.slots = slots;
    this.slot = slot;
    this.work = work;
  }

  /** The result for a vector's dictionary, or {@code null} if its rows are to be computed. */
  @Nullable T recall(DictionaryVector vector, Scratch scratch) {
    Dictionary dictionary = vector.dictionary();
    Memo<T> memo = memos.computeIfAbsent(dictionary, _ -> new Memo<>());
    if (memos.size() > MAX_DICTIONARIES) {
      memos.pollFirstEntry();
    }
    memo.rows += vector.size();
    if (!memo.tried && memo.rows * MAX_ENTRIES_PER_ROW >= dictionary.size()) {
      memo.tried = true;
      memo.result = attempt(dictionary, scratch);
    }
    return memo.result;
  }

  private @Nullable T attempt(Dictionary dictionary, Scratch scratch) {
    Scratch.Mark mark = scratch.mark();
    try {
      return work.apply(dictionary, scratch);
    } catch (SqlError _) {
      // No row need use the entry that failed. If one does, computing the rows fails again.
      return null;
    } finally {
      scratch.release(mark);
    }
  }

  /** Passes the entries as frames of a batch's size, each with the code of its first entry. */
  void forEachFrame(Dictionary dictionary, Scratch scratch, ObjIntConsumer<Frame> action) {
    for (int from = 0; from < dictionary.size(); from += Batch.DEFAULT_ROWS) {
      Scratch.Mark mark = scratch.mark();
      int count = Math.min(Batch.DEFAULT_ROWS, dictionary.size() - from);
      Frame frame = slots.emptyFrame(count, scratch);
      frame.set(slot, dictionary.entries().take(scratch.sequence(from, count), count, scratch));
      action.accept(frame, from);
      scratch.release(mark);
    }
  }
}
