package dev.gannet.functions.codec;

import dev.gannet.core.type.Interval;
import dev.gannet.functions.datetime.DateUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads an ISO 8601 duration. Its date part and its time part each have designators ({@code
 * P1Y2M3DT4H5M6S}), separators ({@code P0001-02-03T04:05:06}) or neither ({@code
 * P00010203T040506}).
 */
final class IsoIntervalParser {
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");
  private static final double MAX_QUANTITY = 1e15;
  private static final int END = -1;

  /** The two halves of a duration. */
  private enum Part {
    DATE("YMD", '-', 8),
    TIME("HMS", ':', 6);

    final String designators;
    final char separator;
    final int compactWidth;

    Part(String designators, char separator, int compactWidth) {
      this.designators = designators;
      this.separator = separator;
      this.compactWidth = compactWidth;
    }

    DateUnit unit(int index) {
      return (this == DATE
              ? List.of(DateUnit.YEAR, DateUnit.MONTH, DateUnit.DAY)
              : List.of(DateUnit.HOUR, DateUnit.MINUTE, DateUnit.SECOND))
          .get(index);
    }
  }

  private final String text;
  private final DateTimeInput input;
  private final IntervalSum sum = new IntervalSum();
  private int at = 1;

  IsoIntervalParser(String text, DateTimeInput input) {
    this.text = text;
    this.input = input;
  }

  Interval read() {
    require(peek() != END);
    part(Part.DATE);
    while (peek() == 'T') {
      at++;
      part(Part.TIME);
    }
    require(peek() == END);
    return sum.total();
  }

  private void part(Part part) {
    for (boolean first = true; !atEndOfPart(); first = false) {
      int start = at;
      double value = number();
      int designator = atEndOfPart() ? -1 : part.designators.indexOf(peek());
      if (designator >= 0 || (part == Part.DATE && peek() == 'W')) {
        add(value, designator >= 0 ? part.unit(designator) : DateUnit.WEEK);
        at++;
      } else {
        require(first);
        if (atEndOfPart() && wholeDigits(start) == part.compactWidth) {
          compact(part, value);
        } else {
          separated(part, value);
        }
        require(peek() == END || (part == Part.DATE && peek() == 'T'));
      }
    }
  }

  private void compact(Part part, double value) {
    long whole = (long) value;
    sum.add(whole / 10_000, 0, part.unit(0));
    sum.add(whole / 100 % 100, 0, part.unit(1));
    sum.add(whole % 100, 0, part.unit(2));
    // PostgreSQL takes the fraction of a compact time for one of a microsecond.
    sum.add(0, value - whole, part == Part.DATE ? DateUnit.DAY : DateUnit.MICROSECOND);
  }

  private void separated(Part part, double first) {
    add(first, part.unit(0));
    for (int field = 1; field < 3 && peek() == part.separator; field++) {
      at++;
      add(number(), part.unit(field));
    }
  }

  private void add(double value, DateUnit unit) {
    sum.add((long) value, value - (long) value, unit);
  }

  private double number() {
    Matcher number = NUMBER.matcher(text).region(at, text.length());
    require(number.lookingAt());
    at = number.end();
    double value = Double.parseDouble(number.group());
    require(Double.isFinite(value));
    if (Math.abs(value) > MAX_QUANTITY) {
      throw input.overflow();
    }
    return value;
  }

  private long wholeDigits(int start) {
    return text.substring(start, at)
        .chars()
        .dropWhile(c -> c == '-')
        .takeWhile(Ascii::isDigit)
        .count();
  }

  private boolean atEndOfPart() {
    return peek() == END || peek() == 'T';
  }

  private int peek() {
    return at < text.length() ? text.charAt(at) : END;
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw input.invalid();
    }
  }
}
