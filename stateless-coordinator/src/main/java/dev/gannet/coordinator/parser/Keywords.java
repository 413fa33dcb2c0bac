package dev.gannet.coordinator.parser;

import dev.gannet.functions.text.SqlKeywords;
import java.util.Set;

/** The classes of keywords, as the parser uses them. */
final class Keywords {
  static final Set<String> RESERVED = SqlKeywords.RESERVED;
  static final Set<String> ONLY_TYPE_OR_FUNCTION = SqlKeywords.ONLY_TYPE_OR_FUNCTION;
  static final Set<String> NOT_TYPE_OR_FUNCTION = SqlKeywords.NOT_TYPE_OR_FUNCTION;

  /** These can label an output column only after AS. */
  static final Set<String> NEEDS_AS =
      words(
          """
          array as char character create day except fetch filter for from grant group having hour
          intersect into isnull limit minute month notnull offset on order over overlaps precision
          returning second to union varying where window with within without year
          """);

  private Keywords() {}

  static Set<String> words(String list) {
    return SqlKeywords.words(list);
  }
}
