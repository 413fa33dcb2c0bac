package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.DoubleVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reals and doubles. Output has the fewest digits that read back as the same value. */
final class FloatCodec implements TextCodec {
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d++\\.?+\\d*+|\\.\\d++)(e[+-]?\\d++)?");
  private static final Pattern HEXADECIMAL =
      Pattern.compile("[+-]?0x(\\p{XDigit}++\\.?+\\p{XDigit}*+|\\.\\p{XDigit}++)(p[+-]?\\d++)?");

  /** Output has an exponent below this power of ten, as C's {@code %g} does. */
  private static final int MIN_PLAIN_EXPONENT = -4;

  private final SqlType type;
  private final boolean single;

  /** The decimal digits that the type always preserves. */
  private final int exactDigits;

  FloatCodec(SqlType type) {
    this.type = type;
    this.single = type.kind() == TypeKind.FLOAT4;
    this.exactDigits = single ? 6 : 15;
  }

  @Override
  public SqlType type() {
    return type;
  }

  @Override
  public void parse(byte[] data, int start, int length, VectorBuilder out) {
    double value = parseShort(data, start, length);
    ((DoubleVectorBuilder) out)
        .add(Double.isNaN(value) ? parseAnySpelling(Ascii.text(data, start, length)) : value);
  }

  /** The quotient of two exact numbers is rounded once, so it is right. NaN if that cannot work. */
  private double parseShort(byte[] data, int start, int length) {
    boolean negative = length > 0 && data[start] == '-';
    int end = start + length;
    int point = -1;
    int count = 0;
    long digits = 0;
    for (int i = negative ? start + 1 : start; i < end; i++) {
      if (Ascii.isDigit(data[i]) && count++ < exactDigits) {
        digits = digits * 10 + (data[i] - '0');
      } else if (data[i] == '.' && point < 0) {
        point = i;
      } else {
        return Double.NaN;
      }
    }
    if (count == 0) {
      return Double.NaN;
    }
    long divisor = Decimals.powerOfTen(point < 0 ? 0 : end - point - 1);
    double value = single ? (float) digits / (float) divisor : (double) digits / (double) divisor;
    return negative ? -value : value;
  }

  private double parseAnySpelling(String text) {
    String number = Ascii.normalize(text);
    return switch (number) {
      case "nan", "+nan", "-nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> parseFinite(number, text);
    };
  }

  private double parseFinite(String number, String text) {
    boolean hexadecimal = number.contains("x");
    Matcher parts = (hexadecimal ? HEXADECIMAL : DECIMAL).matcher(number);
    if (!parts.matches()) {
      throw Ascii.invalid(type, text);
    }
    String spelled = hexadecimal && parts.group(2) == null ? number + "p0" : number;
    double value = single ? Float.parseFloat(spelled) : Double.parseDouble(spelled);
    if (Double.isInfinite(value)
        || (value == 0 && parts.group(1).chars().anyMatch(c -> c != '0' && c != '.'))) {
      throw SqlError.of(
          SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
          "\"%s\" is out of range for type %s",
          text.strip(),
          type);
    }
    return value;
  }

  @Override
  public void format(FlatVector vector, int row, ByteSink out) {
    double value = ((DoubleVector) vector).values()[row];
    if (!Double.isFinite(value)) {
      out.put(Double.toString(value));
      return;
    }
    if (Math.copySign(1, value) < 0) {
      out.put('-');
    }
    BigDecimal decimal = shortest(Math.abs(value)).stripTrailingZeros();
    int exponent = decimal.precision() - decimal.scale() - 1;
    if (exponent >= MIN_PLAIN_EXPONENT && exponent < exactDigits) {
      out.put(decimal.toPlainString());
    } else {
      out.put(decimal.scaleByPowerOfTen(-exponent).toPlainString());
      out.put('e');
      out.put(exponent < 0 ? '-' : '+');
      Ascii.putDigits(exponent, 2, out);
    }
  }

  /**
   * Java's shortest digits differ from PostgreSQL's in two ways. Java never gives just one, which
   * matters among the subnormals. And it accepts a decimal midway between two values, which can
   * only be short once neighbours are more than 1 apart.
   */
  private BigDecimal shortest(double value) {
    double gap = single ? Math.ulp((float) value) : Math.ulp(value);
    boolean subnormal = value < (single ? Float.MIN_NORMAL : Double.MIN_NORMAL);
    BigDecimal decimal =
        new BigDecimal(single ? Float.toString((float) value) : Double.toString(value));
    if (value == 0 || (gap <= 1 && !subnormal)) {
      return decimal;
    }
    double gapBelow = value - (single ? Math.nextDown((float) value) : Math.nextDown(value));
    BigDecimal exact = new BigDecimal(value);
    BigDecimal half = BigDecimal.valueOf(5, 1);
    BigDecimal low = exact.subtract(new BigDecimal(gapBelow).multiply(half));
    BigDecimal high = exact.add(new BigDecimal(gap).multiply(half));
    for (int digits = Math.max(1, decimal.stripTrailingZeros().precision() - 1); ; digits++) {
      // Above a power of two there is more room than below it.
      for (RoundingMode mode : List.of(RoundingMode.HALF_EVEN, RoundingMode.CEILING)) {
        BigDecimal candidate = exact.round(new MathContext(digits, mode));
        if (candidate.compareTo(low) > 0 && candidate.compareTo(high) < 0) {
          return candidate;
        }
      }
    }
  }
}
