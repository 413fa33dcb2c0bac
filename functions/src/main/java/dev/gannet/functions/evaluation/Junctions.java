package dev.gannet.functions.evaluation;

import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.Nulls;
import java.util.Arrays;
import java.util.List;

/** AND and OR. No argument sees a row that an earlier one settled. */
final class Junctions {
  private Junctions() {}

  /** Selects the rows that every part selects. */
  static Selector all(List<Selector> parts) {
    return (frame, rows) -> {
      int count =
          parts.isEmpty()
              ? Selections.all(frame.size(), rows)
              : parts.getFirst().select(frame, rows);
      int[] kept = frame.scratch().ints(count);
      for (int part = 1; part < parts.size() && count > 0; part++) {
        Scratch.Mark mark = frame.scratch().mark();
        Frame narrowed = frame.narrow(rows, count);
        count = parts.get(part).select(narrowed, kept);
        frame.leave(narrowed, mark);
        for (int i = 0; i < count; i++) {
          rows[i] = rows[kept[i]];
        }
      }
      return count;
    };
  }

  /** Selects the rows that any part selects. */
  static Selector any(List<Selector> parts) {
    return (frame, rows) -> {
      PendingRows pending = new PendingRows(frame);
      for (int part = 0; part < parts.size() && pending.count() > 0; part++) {
        pending.settle(parts.get(part), rows);
      }
      return pending.settledRows(rows);
    };
  }

  /**
   * The value in three-valued logic.
   *
   * @param decisive the value of an argument that settles the result: true for OR, false for AND
   */
  static Node value(List<Node> arguments, boolean decisive) {
    return frame -> {
      int size = frame.size();
      long[] values = frame.scratch().longs(size);
      Arrays.fill(values, 0, size, decisive ? 0 : 1);
      boolean[] unknown = Nulls.filled(false, size, frame.scratch());
      int[] picked = frame.scratch().ints(size);
      PendingRows pending = new PendingRows(frame);
      for (int i = 0; i < arguments.size() && pending.count() > 0; i++) {
        Node argument = notingNulls(arguments.get(i), pending, unknown);
        int found = pending.settle(Booleans.selector(argument, decisive), picked);
        for (int j = 0; j < found; j++) {
          values[picked[j]] ^= 1;
          unknown[picked[j]] = false;
        }
      }
      boolean anyUnknown =
          Selections.without(unknown, pending.rows(), pending.count()) < pending.count();
      return Booleans.of(values, anyUnknown ? unknown : null, size);
    };
  }

  private static Node notingNulls(Node argument, PendingRows pending, boolean[] unknown) {
    return narrowed -> {
      Vector value = argument.evaluate(narrowed);
      boolean[] nulls = Nulls.of(value, narrowed.scratch());
      for (int i = 0; nulls != null && i < narrowed.size(); i++) {
        unknown[pending.rows()[i]] |= nulls[i];
      }
      return value;
    };
  }
}
