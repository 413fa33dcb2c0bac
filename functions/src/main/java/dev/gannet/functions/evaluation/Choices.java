package dev.gannet.functions.evaluation;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Dictionary;
import dev.gannet.core.vector.DictionaryVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.compare.ComparisonKeys;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.Nulls;
import java.util.List;

/** The forms whose value in each row is that of one of their arguments. */
final class Choices {
  private Choices() {}

  /** CASE, with one more result than conditions. */
  static Node caseOf(List<Selector> conditions, List<Node> results, SqlType type) {
    return frame -> {
      Interleaving merged = new Interleaving(type, frame.size(), frame.scratch());
      PendingRows pending = new PendingRows(frame);
      int[] rows = frame.scratch().ints(frame.size());
      for (int i = 0; i < conditions.size() && pending.count() > 0; i++) {
        int count = pending.settle(conditions.get(i), rows);
        if (count > 0) {
          merged.add(rows, results.get(i).evaluate(frame.narrow(rows, count)));
          rows = frame.scratch().ints(pending.count());
        }
      }
      if (pending.count() > 0) {
        merged.add(pending.rows(), results.getLast().evaluate(pending.narrowed()));
      }
      return merged.build();
    };
  }

  /** The entries of a dictionary at the positions that a node computes. */
  static Node coded(Node positions, Dictionary dictionary) {
    return frame -> {
      long[] values = ((LongVector) positions.evaluate(frame).flatten(frame.scratch())).values();
      int[] codes = frame.scratch().ints(frame.size());
      for (int i = 0; i < frame.size(); i++) {
        codes[i] = (int) values[i];
      }
      return new DictionaryVector(dictionary, codes, frame.size());
    };
  }

  static Node coalesce(List<Node> arguments, SqlType type) {
    return frame -> {
      Scratch scratch = frame.scratch();
      Interleaving merged = new Interleaving(type, frame.size(), scratch);
      PendingRows pending = new PendingRows(frame);
      for (int i = 0; pending.count() > 0; i++) {
        Vector value = arguments.get(i).evaluate(pending.narrowed());
        if (i == arguments.size() - 1 || !value.mayHaveNulls()) {
          merged.add(pending.rows(), value);
          break;
        }
        int[] rows = scratch.sequence(0, value.size());
        int count = Selections.without(Nulls.of(value, scratch), rows, value.size());
        if (count > 0) {
          merged.add(rows, value.take(rows, count, scratch));
          pending.settle(rows, count);
        }
      }
      return merged.build();
    };
  }

  static Vector nullIf(Vector[] arguments, int size, Scratch scratch) {
    FlatVector values = arguments[0].flatten(scratch);
    LongVector matches = (LongVector) arguments[1].flatten(scratch);
    boolean[] nulls = scratch.booleans(size);
    for (int i = 0; i < size; i++) {
      nulls[i] = values.isNull(i) || (!matches.isNull(i) && matches.values()[i] != 0);
    }
    return values.withNulls(nulls);
  }

  /** GREATEST or LEAST: NULLs are ignored, and a value replaces an earlier one that it beats. */
  static Kernel extreme(Comparison beats, SqlType type) {
    return (arguments, size, scratch) -> {
      Vector best = arguments[0];
      for (int i = 1; i < arguments.length; i++) {
        best = better(beats, best, arguments[i], type, scratch);
      }
      return best;
    };
  }

  private static Vector better(
      Comparison beats, Vector best, Vector next, SqlType type, Scratch scratch) {
    int size = best.size();
    int[] winners = scratch.ints(size);
    int won =
        Comparisons.select(
            beats,
            ComparisonKeys.comparable(next, type, scratch),
            ComparisonKeys.comparable(best, type, scratch),
            winners,
            scratch);
    boolean[] replaced = scratch.booleans(size);
    for (int i = 0; i < size; i++) {
      replaced[i] = best.isNull(i);
    }
    for (int i = 0; i < won; i++) {
      replaced[winners[i]] = true;
    }
    int[] keepers = scratch.ints(size);
    int kept = 0;
    int taken = 0;
    for (int i = 0; i < size; i++) {
      if (replaced[i]) {
        winners[taken++] = i;
      } else {
        keepers[kept++] = i;
      }
    }
    if (kept == 0 || taken == 0) {
      return kept == 0 ? next : best;
    }
    Interleaving merged = new Interleaving(type, size, scratch);
    merged.add(keepers, best.take(keepers, kept, scratch));
    merged.add(winners, next.take(winners, taken, scratch));
    return merged.build();
  }
}
