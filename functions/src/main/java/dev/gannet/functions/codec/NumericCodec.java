package dev.gannet.functions.codec;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.NumericVectorBuilder;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.arithmetic.ArithmeticErrors;
import dev.gannet.functions.arithmetic.Numerics;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numerics, which keep the scale that they were written with unless the type declares one. */
final class NumericCodec implements TextCodec {
  private static final Pattern DECIMAL =
      Pattern.compile("([+-]?)([\\d_]*+)\\.?+([\\d_]*+)(?:e([+-]?)([\\d_]++))?");
  private static final int MAX_EXPONENT_DIGITS = 9;

  private final SqlType type;

  NumericCodec(SqlType type) {
    this.type = type;
  }

  @Override
  public SqlType type() {
    return type;
  }

  @Override
  public void parse(byte[] data, int start, int length, VectorBuilder builder) {
    NumericVectorBuilder out = (NumericVectorBuilder) builder;
    if (!parseShort(data, start, length, out)) {
      Numeric value = parseAnySpelling(Ascii.text(data, start, length));
      out.add(type.hasModifier() ? Numerics.fit(value, type.precision(), type.scale()) : value);
    }
  }

  /** Adds a plain decimal that fits in 64 bits, or says that this is not one. */
  private boolean parseShort(byte[] data, int start, int length, NumericVectorBuilder out) {
    boolean negative = length > 0 && data[start] == '-';
    int first = negative ? start + 1 : start;
    int end = start + length;
    int point = -1;
    long digits = 0;
    for (int i = first; i < end; i++) {
      if (Ascii.isDigit(data[i])) {
        digits = digits * 10 + (data[i] - '0');
      } else if (data[i] == '.' && point < 0) {
        point = i;
      } else {
        return false;
      }
    }
    int count = end - first - (point < 0 ? 0 : 1);
    if (count == 0 || count > Decimals.MAX_LONG_DIGITS) {
      return false;
    }
    int scale = point < 0 ? 0 : end - point - 1;
    if (type.hasModifier()) {
      digits = fitMagnitude(digits, scale);
      scale = type.scale();
    }
    if (digits >= 0) {
      out.add(negative ? -digits : digits, scale);
    }
    return digits >= 0;
  }

  /** The magnitude at the declared scale; -1 if that needs more than 64 bits or does not fit. */
  private long fitMagnitude(long magnitude, int scale) {
    int added = type.scale() - scale;
    long fitted;
    if (type.scale() < 0 || (added > 0 && !Decimals.canScaleUp(magnitude, added))) {
      return -1;
    } else if (added >= 0) {
      fitted = magnitude * Decimals.powerOfTen(added);
    } else {
      long unit = Decimals.powerOfTen(-added);
      fitted = (magnitude + unit / 2) / unit;
    }
    int precision = type.precision();
    return precision > Decimals.MAX_LONG_DIGITS || fitted < Decimals.powerOfTen(precision)
        ? fitted
        : -1;
  }

  private Numeric parseAnySpelling(String text) {
    String number = Ascii.normalize(text);
    return switch (number) {
      case "nan" -> Numeric.NAN;
      case "inf", "+inf", "infinity", "+infinity" -> Numeric.INFINITY;
      case "-inf", "-infinity" -> Numeric.MINUS_INFINITY;
      default -> {
        IntegerLiteral whole = IntegerLiteral.read(number);
        yield whole != null && whole.radix() != 10 ? fromRadix(whole) : parseDecimal(number, text);
      }
    };
  }

  private static Numeric fromRadix(IntegerLiteral whole) {
    if ((whole.digits().length() - 1) * Math.log10(whole.radix()) > Numerics.MAX_INTEGER_DIGITS) {
      throw ArithmeticErrors.numericOverflow();
    }
    return Numerics.checked(new BigDecimal(whole.value()));
  }

  private Numeric parseDecimal(String number, String text) {
    Matcher parts = DECIMAL.matcher(number);
    if (!parts.matches()) {
      throw Ascii.invalid(type, text);
    }
    String fraction = digits(parts.group(3), text);
    String mantissa = digits(parts.group(2), text) + fraction;
    if (mantissa.isEmpty()) {
      throw Ascii.invalid(type, text);
    }
    long scale = fraction.length();
    if (parts.group(5) != null) {
      String exponent = IntegerLiteral.withoutLeadingZeros(digits(parts.group(5), text));
      if (exponent.length() > MAX_EXPONENT_DIGITS) {
        throw ArithmeticErrors.numericOverflow();
      }
      scale -= Long.parseLong(parts.group(4) + "0" + exponent);
    }
    String significant = IntegerLiteral.withoutLeadingZeros(mantissa);
    if (scale > Numerics.MAX_FRACTION_DIGITS) {
      throw ArithmeticErrors.numericOverflow();
    } else if (significant.isEmpty()) {
      return Numeric.of(0, (int) Math.max(scale, 0));
    } else if (significant.length() - scale > Numerics.MAX_INTEGER_DIGITS) {
      throw ArithmeticErrors.numericOverflow();
    }
    return Numeric.of(new BigDecimal(new BigInteger(parts.group(1) + significant), (int) scale));
  }

  private String digits(String part, String text) {
    String digits = IntegerLiteral.withoutUnderscores(part, 10);
    if (digits == null) {
      throw Ascii.invalid(type, text);
    }
    return digits;
  }

  @Override
  public void format(FlatVector vector, int row, ByteSink out) {
    if (!(vector instanceof Decimal64Vector narrow) || narrow.scale() > Decimals.MAX_LONG_DIGITS) {
      out.put(requireNonNull(vector.get(row)).toString());
      return;
    }
    long value = narrow.unscaled().values()[row];
    int shown = narrow.displayScale(row);
    if (value < 0) {
      out.put('-');
    }
    Ascii.putDigits(value, narrow.scale() + 1, out);
    out.truncate(out.size() - (narrow.scale() - shown));
    if (shown > 0) {
      int point = out.extend(1) - shown;
      System.arraycopy(out.array(), point, out.array(), point + 1, shown);
      out.array()[point] = '.';
    }
  }
}
