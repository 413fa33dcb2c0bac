package dev.gannet.functions.formatting;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.arithmetic.Numerics;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.math.NumericMath;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code to_number}: each item of the template takes about one character of the text. */
final class NumberReader {
  private final String text;
  private final NumberTemplate template;
  private final StringBuilder digits = new StringBuilder();
  private int at;
  private boolean negative;

  private NumberReader(String text, NumberTemplate template) {
    this.text = text;
    this.template = template;
  }

  static @Nullable Numeric number(String text, NumberTemplate template) {
    if (template.has("EEEE")) {
      throw SqlError.unsupported("\"EEEE\" for input");
    } else if (template.has("RN")) {
      return Numeric.of(
          IntStream.range(1, 4000)
              .filter(number -> Template.roman(number).equalsIgnoreCase(text.strip()))
              .findFirst()
              .orElseThrow(
                  () -> SqlError.of(SqlState.INVALID_TEXT_REPRESENTATION, "invalid Roman numeral")),
          0);
    }
    return template.items.isEmpty() ? null : new NumberReader(text, template).take();
  }

  private Numeric take() {
    for (Template.Item item : template.items) {
      switch (item.keyword()) {
        case "9", "0", ".", "D" -> cell();
        case ",", "G" -> at += !template.has("FM") && next() == ',' ? 1 : 0;
        case "MI", "PL", "SG" -> {
          negative |= next() == '-' && !item.keyword().equals("PL");
          at += next() == '-' || next() == '+' ? 1 : skippable(1);
        }
        case "L" -> at += skippable(1);
        case "TH" -> at += skippable(2);
        case "" -> at++;
        default -> {}
      }
    }
    Numeric value = (Numeric) TextCodec.of(SqlType.NUMERIC).parse((negative ? "-" : " ") + digits);
    Numeric fitted =
        Numerics.fit(
            value,
            template.whole + template.shifted + value.decimal().scale(),
            value.decimal().scale());
    return template.shifted == 0
        ? fitted
        : Numerics.multiply(
            fitted, NumericMath.power(Numeric.of(10, 0), Numeric.of(-template.shifted, 0)));
  }

  private void cell() {
    at += next() == ' ' ? 1 : 0;
    if (digits.isEmpty()
        && (next() == '-' || next() == '+' || (next() == '<' && template.has("PR")))) {
      negative |= text.charAt(at++) != '+';
    }
    int point = digits.indexOf(".");
    boolean taken =
        next() == '.'
            ? point < 0 && template.has(".")
            : next() >= '0'
                && next() <= '9'
                && (point < 0 || digits.length() - point <= template.fraction);
    if (taken) {
      digits.append(text.charAt(at));
    } else if (!digits.isEmpty() && (template.has("MI") || template.has("SG"))) {
      negative |= next() == '-';
    }
    at++;
    if (taken && template.has("S") && (next() == '-' || next() == '+')) {
      negative |= text.charAt(at++) == '-';
    }
  }

  /** How many of the next characters are no part of a number. */
  private int skippable(int most) {
    int count = 0;
    while (count < most
        && at + count < text.length()
        && "0123456789.,+-".indexOf(text.charAt(at + count)) < 0) {
      count++;
    }
    return count;
  }

  private char next() {
    return at < text.length() ? text.charAt(at) : 0;
  }
}
