package dev.gannet.functions.regex;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Cuts the code points into ranges that an expression never tells apart, and numbers its
 * constraints.
 */
final class Alphabet {
  private static final int ASCII = 128;

  private final int[] starts;
  private final int[] ofAscii = new int[ASCII];
  private final List<Term.Constraint> constraints;
  private final boolean constrainsEndsOnly;

  Alphabet(List<Term> terms) {
    starts =
        IntStream.concat(
                IntStream.of(0),
                terms.stream()
                    .flatMapToInt(
                        term ->
                            term instanceof Term.Characters(List<Integer> bounds)
                                ? bounds.stream().mapToInt(Integer::intValue)
                                : IntStream.empty()))
            .sorted()
            .distinct()
            .toArray();
    Arrays.setAll(ofAscii, this::search);
    constraints =
        terms.stream()
            .filter(Term.Constraint.class::isInstance)
            .map(Term.Constraint.class::cast)
            .distinct()
            .toList();
    constrainsEndsOnly =
        List.<Term>of(Term.Anchor.TEXT_START, Term.Anchor.TEXT_END).containsAll(constraints);
    if (constraints.size() > Long.SIZE) {
      throw PatternText.tooComplex();
    }
  }

  int size() {
    return starts.length;
  }

  int rangeOf(int character) {
    return character < ASCII ? ofAscii[character] : search(character);
  }

  private int search(int character) {
    int found = Arrays.binarySearch(starts, character);
    return found >= 0 ? found : -found - 2;
  }

  /** Whether the characters of a range are among some. */
  boolean isIn(int range, Term.Characters characters) {
    int found = Collections.binarySearch(characters.bounds(), starts[range]);
    return (found >= 0 ? found : -found - 2) % 2 == 0;
  }

  Term.Constraint constraint(int number) {
    return constraints.get(number);
  }

  int numberOf(Term.Constraint constraint) {
    return constraints.indexOf(constraint);
  }

  boolean constrainsEndsOnly() {
    return constrainsEndsOnly;
  }
}
