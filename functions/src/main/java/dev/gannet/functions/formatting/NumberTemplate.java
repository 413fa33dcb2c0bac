package dev.gannet.functions.formatting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A format for numbers: its items, and what they say of the digits and the sign. */
final class NumberTemplate {
  private static final List<String> KEYWORDS =
      Template.spellings(", . 0 9 B C D EEEE FM G L MI PL PR RN SG SP S TH V");

  final List<Template.Item> items;

  /** The digits before the point, those after it, and those after a V. */
  int whole;

  int fraction;
  int shifted;

  /** The first digit from which leading zeros are shown. */
  int firstZero = Integer.MAX_VALUE;

  /** The digits after the point that FM leaves even if they are zero. */
  int keptFraction;

  /** Whether an S comes after every digit before the point. */
  boolean signFollows;

  private final Set<String> keywords = new HashSet<>();

  private NumberTemplate(List<Template.Item> items) {
    this.items = items;
    items.stream()
        .filter(item -> !item.keyword().isEmpty())
        .forEach(item -> add(item.keyword().equals("D") ? "." : item.keyword()));
    require(!has("V") || !has("."), "cannot use \"V\" and decimal point together");
    require(
        !has("S") || !(has("MI") || has("PL") || has("SG") || has("PR")),
        "cannot use \"S\" and \"PL\"/\"MI\"/\"SG\"/\"PR\" together");
    require(
        !has("PR") || !(has("MI") || has("PL") || has("SG")),
        "cannot use \"PR\" and \"S\"/\"PL\"/\"MI\"/\"SG\" together");
    require(
        !has("EEEE")
            || Stream.of("FM", "S", "PR", "MI", "PL", "SG", "RN", "V", "B").noneMatch(this::has),
        "\"EEEE\" is incompatible with other formats");
    require(
        !has("RN") || Set.of("RN", "FM", "9", ",", "G", "L", "TH").containsAll(keywords),
        "\"RN\" is incompatible with other formats");
  }

  public static NumberTemplate read(byte[] data, int start, int length) {
    return new NumberTemplate(
        Template.parse(new String(data, start, length, UTF_8), KEYWORDS, false));
  }

  private void add(String keyword) {
    require(!has("EEEE"), "\"EEEE\" must be the last pattern used");
    require(
        keywords.add(keyword) || !Set.of(".", "S", "RN").contains(keyword),
        "cannot use \"" + keyword + "\" twice");
    signFollows |= keyword.equals("S");
    if (!keyword.equals("9") && !keyword.equals("0")) {
      return;
    }
    require(!has("PR"), "\"" + keyword + "\" must be ahead of \"PR\"");
    if (has("V") && keyword.equals("9")) {
      shifted++;
    } else if (has(".")) {
      fraction++;
      keptFraction = keyword.equals("0") ? fraction : keptFraction;
    } else {
      firstZero = keyword.equals("0") ? Math.min(firstZero, whole) : firstZero;
      whole++;
      signFollows = false;
    }
  }

  boolean has(String keyword) {
    return keywords.contains(keyword);
  }

  static boolean isCell(Template.Item item) {
    return Set.of("9", "0", ".", "D").contains(item.keyword());
  }

  private static void require(boolean valid, String problem) {
    if (!valid) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "%s", problem);
    }
  }
}
