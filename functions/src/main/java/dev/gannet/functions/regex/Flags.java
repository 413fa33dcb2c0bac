package dev.gannet.functions.regex;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;

/**
 * The options of a regular expression, as its letters give them.
 *
 * @param dotSkipsLines whether a dot and a negated bracket leave out the line feed
 * @param anchorsLines whether {@code ^} and {@code $} match at line feeds too
 */
public record Flags(
    boolean ignoresCase,
    boolean dotSkipsLines,
    boolean anchorsLines,
    boolean expanded,
    boolean literal,
    boolean global) {
  public static final Flags NONE = new Flags(false, false, false, false, false, false);

  /** These options, changed by each letter in turn. */
  public Flags with(String letters) {
    Flags flags = this;
    for (int letter : letters.codePoints().toArray()) {
      flags = flags.with(letter);
    }
    return flags;
  }

  private Flags with(int letter) {
    return switch (letter) {
      case 'i', 'c' ->
          new Flags(letter == 'i', dotSkipsLines, anchorsLines, expanded, literal, global);
      case 'n', 'm', 'p', 'w', 's' ->
          new Flags(
              ignoresCase,
              letter != 'w' && letter != 's',
              letter != 'p' && letter != 's',
              expanded,
              literal,
              global);
      case 'x', 't' ->
          new Flags(ignoresCase, dotSkipsLines, anchorsLines, letter == 'x', literal, global);
      case 'q' -> new Flags(ignoresCase, dotSkipsLines, anchorsLines, expanded, true, global);
      case 'g' -> new Flags(ignoresCase, dotSkipsLines, anchorsLines, expanded, literal, true);
      case 'b', 'e' ->
          throw SqlError.unsupported("the basic or extended syntax of regular expressions");
      default ->
          throw SqlError.of(
              SqlState.INVALID_PARAMETER_VALUE,
              "invalid regular expression option: \"%s\"",
              Character.toString(letter));
    };
  }
}
