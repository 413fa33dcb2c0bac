package dev.gannet.deploy.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One statement of a test file and its expected outcome.
 *
 * @param line where the case starts, from 1
 * @param input the data for {@code COPY FROM STDIN}
 * @param expectedFrom index of the first line after the SQL and its input
 * @param expectedTo index of the first line after the case
 */
record SqlCase(
    int line,
    Kind kind,
    Set<Option> options,
    String sql,
    String input,
    List<String> expected,
    int expectedFrom,
    int expectedTo) {

  enum Kind {
    STATEMENT,
    QUERY,
    ERROR
  }

  enum Option {
    /** Rows must come in the recorded order. */
    ORDERED,
    /** Column types include their length, or precision and scale. */
    MODIFIERS,
    /** An error's message must match too. */
    MESSAGE,
    /** An error's position in the SQL must match too. */
    POSITION,
    /** An error's context, such as the line of a COPY, must match too. */
    CONTEXT,
    /** The case never runs on PostgreSQL, and its author writes the expected outcome. */
    GANNET
  }

  boolean has(Option option) {
    return options.contains(option);
  }

  boolean accepts(Outcome outcome) {
    return outcome.kind() == kind && compared(outcome.lines()).equals(compared(expected));
  }

  /** The lines as they are recorded: rows are sorted unless their order matters. */
  List<String> canonical(List<String> lines) {
    if (kind != Kind.QUERY || has(Option.ORDERED)) {
      return lines;
    }
    return Stream.concat(lines.stream().limit(1), lines.stream().skip(1).sorted()).toList();
  }

  private List<String> compared(List<String> lines) {
    List<String> compared = new ArrayList<>(canonical(lines));
    if (kind == Kind.ERROR && !has(Option.MESSAGE) && !compared.isEmpty()) {
      compared.set(0, compared.getFirst().replaceFirst(" .*", ""));
    }
    return compared;
  }
}
