package dev.gannet.functions.formatting;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A format, cut into its keywords and the characters between them. */
final class Template {
  /**
   * A keyword as it was written, or one character.
   *
   * @param keyword in upper case; empty for a character
   * @param tight whether FM came before it
   * @param ordinal TH or th if that came after it, or else empty
   * @param quoted whether a character stood in quotes
   */
  record Item(String keyword, String written, boolean tight, String ordinal, boolean quoted) {
    /** Text in the case of the keyword: upper, lower or capitalized. */
    String cased(String capitalized) {
      return written.equals(keyword)
          ? capitalized.toUpperCase(Locale.ROOT)
          : Character.isUpperCase(written.charAt(0))
              ? capitalized
              : capitalized.toLowerCase(Locale.ROOT);
    }
  }

  private Template() {}

  /**
   * Each keyword may be written in upper or in lower case, and is listed before any that it starts
   * with.
   */
  static List<String> spellings(String keywords) {
    return Stream.of(keywords.strip().split("\\s+"))
        .flatMap(word -> Stream.of(word, word.toLowerCase(Locale.ROOT)))
        .toList();
  }

  /**
   * @param modifiers whether FM, TM and TH belong to the keyword beside them
   */
  static List<Item> parse(String format, List<String> spellings, boolean modifiers) {
    List<Item> items = new ArrayList<>();
    for (int at = 0; at < format.length(); ) {
      boolean tight = modifiers && !find(format, at, List.of("FM", "fm", "TM", "tm")).isEmpty();
      at += tight ? 2 : 0;
      String keyword = find(format, at, spellings);
      if (!keyword.isEmpty()) {
        at += keyword.length();
        String suffix = modifiers ? find(format, at, List.of("TH", "th", "SP")) : "";
        at += suffix.length();
        items.add(
            new Item(
                keyword.toUpperCase(Locale.ROOT),
                keyword,
                tight,
                suffix.equals("SP") ? "" : suffix,
                false));
      } else if (format.startsWith("\"", at)) {
        for (at++; at < format.length() && format.charAt(at) != '"'; ) {
          at =
              addCharacter(
                  format,
                  format.charAt(at) == '\\' && at + 1 < format.length() ? at + 1 : at,
                  true,
                  items);
        }
        at++;
      } else if (at < format.length()) {
        at = addCharacter(format, format.startsWith("\\\"", at) ? at + 1 : at, false, items);
      }
    }
    return items;
  }

  private static String find(String format, int at, List<String> words) {
    return words.stream().filter(word -> format.startsWith(word, at)).findFirst().orElse("");
  }

  private static int addCharacter(String format, int at, boolean quoted, List<Item> items) {
    String character = Character.toString(format.codePointAt(at));
    items.add(new Item("", character, false, "", quoted));
    return at + character.length();
  }

  /** The st, nd, rd or th after some digits, in the case of a TH. */
  static String ordinal(String digits, String th) {
    int last = digits.charAt(digits.length() - 1) - '0';
    boolean teen = digits.length() > 1 && digits.charAt(digits.length() - 2) == '1';
    String suffix = teen || last < 1 || last > 3 ? "th" : List.of("st", "nd", "rd").get(last - 1);
    return th.equals("TH") ? suffix.toUpperCase(Locale.ROOT) : suffix;
  }

  static String roman(int number) {
    StringBuilder numeral = new StringBuilder("M".repeat(number / 1000));
    for (int place = 0, unit = 100; unit > 0; place += 2, unit /= 10) {
      String pattern =
          List.of("", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac")
              .get(number / unit % 10);
      numeral.append(
          pattern
              .replace('a', "MDCLXVI".charAt(place + 2))
              .replace('b', "MDCLXVI".charAt(place + 1))
              .replace('c', "MDCLXVI".charAt(place)));
    }
    return numeral.toString();
  }

  static String padded(String text, int width) {
    return " ".repeat(Math.max(width - text.length(), 0)) + text;
  }
}
