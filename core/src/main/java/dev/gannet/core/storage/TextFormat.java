package dev.gannet.core.storage;

import java.util.Set;

/**
 * The options of COPY's text and CSV formats.
 *
 * @param forceNotNull the fields, by position, in which the null string is ordinary text
 * @param forceNull the fields in which the null string is NULL even when quoted
 * @param forceQuote the fields that are always quoted on output
 * @param timeZone the name of the session's zone
 */
public record TextFormat(
    boolean csv,
    byte delimiter,
    String nullString,
    byte quote,
    byte escape,
    Header header,
    Set<Integer> forceNotNull,
    Set<Integer> forceNull,
    Set<Integer> forceQuote,
    String timeZone) {
  /** What the first line is. */
  public enum Header {
    NONE,
    PRESENT,
    /** It must name the columns. */
    MATCH
  }
}
