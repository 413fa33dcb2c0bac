package dev.gannet.coordinator.statement;

import java.util.function.LongFunction;

/** What running a command gave. */
public sealed interface Outcome {
  /** There was no statement. */
  record Empty() implements Outcome {}

  /** The work is finished, and this is its command tag. */
  record Done(String tag) implements Outcome {}

  /**
   * Rows to be fetched.
   *
   * @param tag the command tag, given the number of rows sent
   */
  record Rows(RowSource source, LongFunction<String> tag) implements Outcome {}
}
