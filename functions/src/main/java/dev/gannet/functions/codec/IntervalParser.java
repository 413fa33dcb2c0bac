package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.codec.DateTimeInput.Shape;
import dev.gannet.functions.codec.DateTimeInput.TimeParts;
import dev.gannet.functions.codec.DateTimeInput.Token;
import dev.gannet.functions.datetime.DateUnit;
import dev.gannet.functions.datetime.IntervalQualifier;
import dev.gannet.functions.datetime.Timestamps;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an interval in PostgreSQL's and the SQL standard's spellings. It goes from the last token
 * to the first, so that it meets a unit before its number.
 */
final class IntervalParser {
  private static final Pattern QUANTITY = Pattern.compile("([+-]?\\d*+)(?:-(\\d*+)|(\\.\\d*+))?");

  private final DateTimeInput input;
  private final IntervalQualifier qualifier;
  private final IntervalSum sum = new IntervalSum();
  private final EnumSet<DateUnit> used = EnumSet.noneOf(DateUnit.class);

  /** The unit of the next number; none may come straight before "ago". */
  private @Nullable DateUnit unit;

  private boolean unitAwaitsNumber;

  private IntervalParser(DateTimeInput input, IntervalQualifier qualifier) {
    this.input = input;
    this.qualifier = qualifier;
    this.unit = qualifier.last();
  }

  static Interval parse(String text, IntervalQualifier qualifier) {
    DateTimeInput input = new DateTimeInput(text, TypeKind.INTERVAL);
    try {
      return text.startsWith("P")
          ? new IsoIntervalParser(text, input).read()
          : new IntervalParser(input, qualifier).read();
    } catch (ArithmeticException overflow) {
      throw input.overflow().causedBy(overflow);
    }
  }

  private Interval read() {
    List<Token> tokens = input.tokens();
    require(!tokens.isEmpty());
    String last = tokens.getLast().text();
    if (tokens.size() == 1 && (last.equals("infinity") || last.equals("+infinity"))) {
      return Interval.INFINITY;
    } else if (tokens.size() == 1 && last.equals("-infinity")) {
      return Interval.MINUS_INFINITY;
    }
    boolean ago = last.equals("ago");
    if (ago) {
      unit = null;
    }
    for (Token token : tokens.subList(0, tokens.size() - (ago ? 1 : 0)).reversed()) {
      if (token.shape() == Shape.WORD) {
        word(token.text());
      } else if (token.text().contains(":") && token.shape() != Shape.JOINED) {
        time(token.text());
      } else {
        quantity(token.text());
      }
    }
    require(!used.isEmpty() && !unitAwaitsNumber);
    if (ago) {
      sum.negate();
    }
    return sum.total();
  }

  private void word(String word) {
    require(!unitAwaitsNumber);
    if (!word.equals("at") && !word.equals("on")) {
      unit = DateUnit.named(word);
      require(unit != null && unit.isSpan() && unit != DateUnit.QUARTER);
      unitAwaitsNumber = true;
    }
  }

  private void time(String text) {
    boolean signed = !Ascii.isDigit(text.charAt(0));
    boolean minutesFirst =
        qualifier.first() == DateUnit.MINUTE && qualifier.last() == DateUnit.SECOND;
    long micros;
    try {
      TimeParts parts = input.time(text.substring(signed ? 1 : 0), minutesFirst);
      micros =
          Math.addExact(
              Math.multiplyExact(parts.hour(), Timestamps.MICROS_PER_HOUR),
              Timestamps.micros(0, parts.minute(), parts.second()) + parts.micros());
    } catch (SqlError | ArithmeticException failure) {
      // PostgreSQL goes on to try a signed token as a number, and reports that failure.
      require(!signed);
      throw failure;
    }
    sum.setTime(text.startsWith("-") ? -micros : micros);
    use(EnumSet.range(DateUnit.MICROSECOND, DateUnit.HOUR));
    unit = DateUnit.DAY;
  }

  private void quantity(String text) {
    Matcher parts = QUANTITY.matcher(text);
    require(parts.lookingAt());
    long whole = input.toLong(parts.group(1));
    int sign = text.startsWith("-") ? -1 : 1;
    if (parts.group(2) != null) {
      int months = input.toInt(parts.group(2));
      if (months >= 12) {
        throw input.overflow();
      }
      whole = Math.addExact(Math.multiplyExact(whole, 12), (long) sign * months);
      unit = DateUnit.MONTH;
    }
    DateUnit counted = unit;
    if (parts.end() < text.length() || counted == null) {
      throw input.invalid();
    }
    double fraction = parts.group(3) == null ? 0 : sign * DateTimeInput.fraction(parts.group(3));
    sum.add(whole, fraction, counted);
    use(
        counted == DateUnit.SECOND && fraction != 0
            ? EnumSet.range(DateUnit.MICROSECOND, DateUnit.SECOND)
            : EnumSet.of(counted));
    unit = counted == DateUnit.HOUR ? DateUnit.DAY : counted;
  }

  private void use(Set<DateUnit> units) {
    require(Collections.disjoint(used, units));
    used.addAll(units);
    unitAwaitsNumber = false;
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw input.invalid();
    }
  }
}
