package dev.gannet.coordinator.binder;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Guesses which column a misspelt name was meant to be. */
final class Spelling {
  private static final int MAX_EDITS = 3;

  private Spelling() {}

  /** The label of the column whose name is nearest, if one is near. */
  static Optional<String> closest(String name, List<Range> ranges) {
    int allowed = Math.min(MAX_EDITS, name.length() / 2);
    return ranges.stream()
        .flatMap(range -> range.fields().stream())
        .min(Comparator.comparingInt(field -> edits(name, field.name())))
        .filter(field -> edits(name, field.name()) <= allowed)
        .map(Range.Field::label);
  }

  /** Levenshtein's distance. */
  private static int edits(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replace = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
