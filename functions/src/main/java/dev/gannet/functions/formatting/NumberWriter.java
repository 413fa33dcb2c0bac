package dev.gannet.functions.formatting;

import dev.gannet.core.type.Numeric;
import dev.gannet.functions.arithmetic.Numerics;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * {@code to_char} of one number. Its digits and point are laid out in cells, which the template's
 * items then take in turn.
 */
final class NumberWriter {
  private static final int ROMAN_WIDTH = 15;

  /** A cell that shows a space, or under FM nothing. */
  private static final char BLANK = ' ';

  /** A cell that shows nothing. */
  private static final char DROPPED = '_';

  private final NumberTemplate template;
  private final boolean tight;
  private final boolean negative;
  private final String digits;
  private final StringBuilder out = new StringBuilder();

  private NumberWriter(NumberTemplate template, boolean negative, String digits) {
    this.template = template;
    this.tight = template.has("FM");
    this.negative = negative;
    this.digits = digits;
  }

  static String ofInteger(long value, NumberTemplate template) {
    return ofNumeric(Numeric.of(value, 0), template);
  }

  static String ofNumeric(Numeric value, NumberTemplate template) {
    return write(value, false, Integer.MAX_VALUE, RoundingMode.HALF_UP, template);
  }

  static String ofDouble(double value, NumberTemplate template) {
    return ofFloat(value, 15, template);
  }

  static String ofReal(double value, NumberTemplate template) {
    return ofFloat(value, 6, template);
  }

  private static String ofFloat(double value, int significant, NumberTemplate template) {
    return write(
        Double.isFinite(value) ? Numeric.of(new BigDecimal(value)) : Numerics.special(value),
        value < 0,
        significant,
        RoundingMode.HALF_EVEN,
        template);
  }

  /**
   * A float keeps its sign when it rounds to zero, and shows only its significant digits after the
   * point.
   */
  private static String write(
      Numeric value, boolean signed, int significant, RoundingMode mode, NumberTemplate template) {
    if (template.has("EEEE")) {
      return scientific(value, mode, template);
    } else if (template.has("RN")) {
      BigDecimal whole = value.decimal().setScale(0, mode);
      boolean fits = whole.signum() > 0 && whole.compareTo(BigDecimal.valueOf(4000)) < 0;
      return new NumberWriter(
              template, false, fits ? Template.roman(whole.intValue()) : "#".repeat(ROMAN_WIDTH))
          .items("");
    }
    BigDecimal shifted = value.decimal().movePointRight(template.shifted);
    int places =
        Math.clamp(
            (long) significant - shifted.abs().toBigInteger().toString().length(),
            0,
            template.fraction);
    BigDecimal rounded = shifted.setScale(places, mode);
    String digits =
        value.isFinite() ? rounded.abs().toPlainString() : value.toString().replace("-", "");
    NumberWriter writer =
        new NumberWriter(
            template,
            signed || rounded.signum() < 0 || value.kind() == Numeric.Kind.MINUS_INFINITY,
            digits);
    return writer.items(writer.cells());
  }

  private static String scientific(Numeric value, RoundingMode mode, NumberTemplate template) {
    if (!value.isFinite()) {
      return " " + "#".repeat(template.whole) + "." + "#".repeat(template.fraction + 4);
    }
    BigDecimal number = value.decimal();
    int exponent = number.signum() == 0 ? 0 : number.precision() - number.scale() - 1;
    return String.format(
        Locale.ROOT,
        "%s%se%+03d",
        number.signum() < 0 ? "" : " ",
        number.scaleByPowerOfTen(-exponent).setScale(template.fraction, mode).toPlainString(),
        exponent);
  }

  private String cells() {
    int width = template.whole + template.shifted;
    int point = digits.contains(".") ? digits.indexOf('.') : digits.length();
    String fraction = digits.substring(point);
    boolean bareFraction =
        digits.startsWith("0") && template.fraction > 0 && template.firstZero > width;
    if (point > width) {
      return "#".repeat(width) + (template.has(".") ? "." + "#".repeat(template.fraction) : "");
    }
    while (tight && fraction.length() > template.keptFraction + 1 && fraction.endsWith("0")) {
      fraction = fraction.substring(0, fraction.length() - 1);
    }
    String whole = bareFraction && !fraction.equals(".") ? "" : digits.substring(0, point);
    StringBuilder cells = new StringBuilder();
    for (int i = 0; i < width - whole.length(); i++) {
      cells.append(i >= template.firstZero ? '0' : BLANK);
    }
    return cells + whole + fraction;
  }

  private String items(String cells) {
    int taken = 0;
    int total = (int) template.items.stream().filter(NumberTemplate::isCell).count();
    boolean started = false;
    boolean afterDigit = false;
    for (Template.Item item : template.items) {
      if (!NumberTemplate.isCell(item)) {
        out.append(other(item, afterDigit));
        continue;
      }
      char cell = taken < cells.length() ? cells.charAt(taken) : DROPPED;
      out.append(!started && cell != BLANK ? leadingSign() : "");
      started |= cell != BLANK;
      out.append(cell == DROPPED || (cell == BLANK && tight) ? "" : cell);
      afterDigit = cell != BLANK && cell != '.' && cell != DROPPED;
      out.append(++taken == total ? trailingSign() : "");
    }
    return out.toString();
  }

  private String leadingSign() {
    if (template.has("S")) {
      return template.signFollows ? "" : sign();
    } else if (template.has("MI") || template.has("SG")) {
      return "";
    }
    return !negative ? space() : template.has("PR") ? "<" : "-";
  }

  private String trailingSign() {
    return template.signFollows ? sign() : !template.has("PR") ? "" : negative ? ">" : space();
  }

  private String other(Template.Item item, boolean afterDigit) {
    return switch (item.keyword()) {
      case "" -> item.written();
      case ",", "G" -> afterDigit ? "," : space();
      case "L" -> " ";
      case "MI" -> negative ? "-" : space();
      case "PL" -> negative ? space() : "+";
      case "SG" -> sign();
      case "RN" -> Template.padded(item.cased(digits), tight ? 0 : ROMAN_WIDTH);
      case "TH" ->
          negative || template.has(".") || template.has("RN") || out.indexOf("#") >= 0
              ? ""
              : Template.ordinal(digits, item.written());
      default -> "";
    };
  }

  private String sign() {
    return negative ? "-" : "+";
  }

  private String space() {
    return tight ? "" : " ";
  }
}
