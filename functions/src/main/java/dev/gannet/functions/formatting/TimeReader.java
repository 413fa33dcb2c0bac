package dev.gannet.functions.formatting;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Decimals;
import dev.gannet.functions.datetime.Dates;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.datetime.ZoneAbbreviations;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * {@code to_date} and {@code to_timestamp}: takes the fields of one text, as a template lays them
 * out.
 */
final class TimeReader {
  private static final Pattern INTEGER = Pattern.compile("\\s*+([+-]?\\d++)");
  private static final Pattern LETTERS = Pattern.compile("[A-Za-z]++");
  private static final Set<String> WORDS =
      Set.of(
          "AM", "PM", "A.M.", "P.M.", "AD", "BC", "A.D.", "B.C.", "MONTH", "MON", "DAY", "DY", "RM",
          "TZ", "TZH", "OF", "FX");

  private final String text;
  private final TimeFields fields;
  private int at;
  private boolean exact;

  /** The characters that were skipped beyond what the template asked for. */
  private int spare;

  private TimeReader(String text) {
    this.text = text;
    fields = new TimeFields(text);
  }

  static long date(String text, TimeTemplate template) {
    return Dates.checked(new TimeReader(text).take(template.items()).date());
  }

  static long instant(String text, TimeTemplate template, Zone zone) {
    return new TimeReader(text).take(template.items()).instant(zone);
  }

  private TimeFields take(List<Template.Item> items) {
    for (int i = 0; i < items.size() && at < text.length(); i++) {
      Template.Item item = items.get(i);
      exact |= item.keyword().equals("FX");
      if (!item.keyword().isEmpty() || i == 0) {
        skipSpace();
      }
      if (item.keyword().isEmpty()) {
        character(item);
        continue;
      }
      Template.Item next = i + 1 < items.size() ? items.get(i + 1) : null;
      boolean touches =
          next != null
              && (next.keyword().isEmpty()
                  ? Character.isDigit(next.written().charAt(0))
                  : !WORDS.contains(next.keyword()));
      field(item.keyword(), touches && !item.tight() && item.ordinal().isEmpty());
      at = Math.min(at + item.ordinal().length(), text.length());
      spare = 0;
      skipSpace();
    }
    return fields;
  }

  private void skipSpace() {
    for (; !exact && at < text.length() && Character.isWhitespace(text.charAt(at)); at++) {
      spare++;
    }
  }

  /**
   * Outside FX, a separator matches any or none, and other characters use up skipped ones first.
   */
  private void character(Template.Item item) {
    boolean separator = !item.quoted() && isSeparator(item.written().charAt(0));
    if (at < text.length() && (exact || (separator ? isSeparator(text.charAt(at)) : spare <= 0))) {
      at = text.offsetByCodePoints(at, 1);
    } else {
      spare--;
    }
  }

  private static boolean isSeparator(char character) {
    return character < 0x7f && !Character.isLetterOrDigit(character);
  }

  private void field(String keyword, boolean fixed) {
    switch (keyword) {
      case "FX" -> {}
      case "AM", "PM", "A.M.", "P.M." ->
          fields.set(
              "PM",
              word(keyword, keyword.length() == 2 ? List.of("AM", "PM") : List.of("A.M.", "P.M.")));
      case "AD", "BC", "A.D.", "B.C." ->
          fields.set(
              "BC",
              word(keyword, keyword.length() == 2 ? List.of("AD", "BC") : List.of("A.D.", "B.C.")));
      case "MONTH", "MON" ->
          fields.set("MM", 1 + word(keyword, names(TimeTemplate.MONTHS, keyword.equals("MON"))));
      case "DAY", "DY" ->
          fields.set("weekday", 1 + word(keyword, names(TimeTemplate.DAYS, keyword.equals("DY"))));
      case "RM" ->
          fields.set(
              "MM",
              12
                  - word(
                      keyword,
                      IntStream.range(0, 12).mapToObj(i -> Template.roman(12 - i)).toList()));
      case "TZ", "OF", "TZH" -> zone(keyword, fixed);
      case "MS", "US", "FF1", "FF2", "FF3", "FF4", "FF5", "FF6" -> {
        int start = at;
        int width = keyword.equals("MS") ? 3 : keyword.equals("US") ? 6 : keyword.charAt(2) - '0';
        long value = integer(keyword, width, fixed);
        int scale = keyword.equals("MS") ? 3 : 6;
        fields.set(
            keyword.equals("MS") ? "MS" : "US",
            value * Decimals.powerOfTen(Math.max(scale - (at - start), 0)));
        if (keyword.startsWith("FF")) {
          fields.set("FF", width);
        }
      }
      case "Y,YYY" -> {
        long thousands = integer(keyword, 0, false);
        at += text.startsWith(",", at) ? 1 : 0;
        fields.setYear("YYYY", 4, thousands * 1000 + integer(keyword, 3, true));
      }
      case "YYYY", "YYY", "YY", "Y", "IYYY", "IYY", "IY", "I" -> {
        int start = at;
        long year = integer(keyword, keyword.length(), fixed);
        fields.setYear(keyword, at - start, year);
      }
      default -> fields.set(keyword, integer(keyword, width(keyword), fixed));
    }
  }

  private static int width(String keyword) {
    return switch (keyword) {
      case "HH12", "HH24", "TZM" -> 2;
      case "IDDD" -> 3;
      case "ID" -> 1;
      default -> keyword.length();
    };
  }

  private static List<String> names(List<String> names, boolean abbreviated) {
    return abbreviated ? names.stream().map(name -> name.substring(0, 3)).toList() : names;
  }

  private void zone(String keyword, boolean fixed) {
    Matcher letters = LETTERS.matcher(text).region(at, text.length());
    if (keyword.equals("TZ") && letters.lookingAt()) {
      Zone zone = ZoneAbbreviations.find(letters.group());
      if (zone == null) {
        throw invalid(letters.group(), keyword);
      }
      fields.set("offset", zone.offsetAt(0));
      at = letters.end();
      return;
    }
    // A minus sign may have been taken for a separator.
    boolean signed = text.startsWith("+", at) || text.startsWith("-", at);
    boolean west = signed ? text.charAt(at++) == '-' : spare > 0 && text.charAt(at - 1) == '-';
    fields.set("sign", west ? -1 : 1);
    fields.set("TZH", integer(keyword, 2, fixed));
    if (!keyword.equals("TZH") && text.startsWith(":", at)) {
      at++;
      fields.set("TZM", integer(keyword, 2, fixed));
    }
  }

  /** The index of the longest of some words that is next. */
  private int word(String keyword, List<String> words) {
    String found =
        words.stream()
            .filter(word -> text.regionMatches(true, at, word, 0, word.length()))
            .max(Comparator.comparingInt(String::length))
            .orElseThrow(() -> invalid(text.substring(at).split("\\s", -1)[0], keyword));
    at += found.length();
    return words.indexOf(found);
  }

  /** A number that another follows has a fixed width. Any other takes all the digits. */
  private long integer(String keyword, int width, boolean fixed) {
    Matcher number =
        INTEGER
            .matcher(text)
            .region(at, fixed ? Math.min(at + width, text.length()) : text.length());
    if (!number.lookingAt() || (fixed && number.end() < at + width)) {
      throw invalid(text.substring(at, Math.min(at + width, text.length())), keyword);
    }
    at = number.end();
    try {
      return Integer.parseInt(number.group(1));
    } catch (NumberFormatException overflow) {
      throw SqlError.of(
              SqlState.DATETIME_FIELD_OVERFLOW,
              "value for \"%s\" in source string is out of range",
              keyword)
          .causedBy(overflow);
    }
  }

  private static SqlError invalid(String value, String keyword) {
    return SqlError.of(
        SqlState.INVALID_DATETIME_FORMAT, "invalid value \"%s\" for \"%s\"", value, keyword);
  }
}
