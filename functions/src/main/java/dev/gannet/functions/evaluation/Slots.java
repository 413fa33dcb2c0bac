package dev.gannet.functions.evaluation;

import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Numbers the slots of the frames of one compiled expression or list of expressions. */
final class Slots {
  private final Map<Integer, Integer> ofColumns = new LinkedHashMap<>();
  private final Map<Term, Integer> ofTerms = new HashMap<>();
  private int count;

  int ofColumn(int column) {
    return ofColumns.computeIfAbsent(column, _ -> next());
  }

  int ofTerm(Term term) {
    return ofTerms.computeIfAbsent(term, _ -> next());
  }

  int next() {
    return count++;
  }

  Frame emptyFrame(int rows, Scratch scratch) {
    return new Frame(count, rows, scratch);
  }

  Frame frame(Batch input, Scratch scratch) {
    Frame frame = emptyFrame(input.size(), scratch);
    ofColumns.forEach((column, slot) -> frame.set(slot, input.column(column)));
    return frame;
  }
}
