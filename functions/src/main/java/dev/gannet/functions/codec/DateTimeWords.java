package dev.gannet.functions.codec;

import java.util.List;

/** The words that dates and timestamps may hold, in lower case. */
final class DateTimeWords {
  private static final List<String> MONTHS =
      words(
          "january february march april may june july august september october november december");
  private static final List<String> WEEKDAYS =
      words(
          """
          sun sunday mon monday tue tues tuesday wed weds wednesday thu thur thurs thursday
          fri friday sat saturday\
          """);
  private static final List<String> OTHER_KEYWORDS =
      words(
          """
          ad allballs am at bc d dow doy dst epoch h infinity isodow isoyear j jd julian m mm now
          on pm s t today tomorrow y yesterday\
          """);

  private DateTimeWords() {}

  /** The month's number, or zero if the word is not one. */
  static int month(String word) {
    for (int i = 0; i < MONTHS.size(); i++) {
      String name = MONTHS.get(i);
      if (name.startsWith(word)
          && (word.length() == 3 || word.equals(name) || word.equals("sept"))) {
        return i + 1;
      }
    }
    return 0;
  }

  static boolean isWeekday(String word) {
    return WEEKDAYS.contains(word);
  }

  static boolean isKeyword(String word) {
    return month(word) > 0 || isWeekday(word) || OTHER_KEYWORDS.contains(word);
  }

  private static List<String> words(String text) {
    return List.of(text.split("\\s+"));
  }
}
