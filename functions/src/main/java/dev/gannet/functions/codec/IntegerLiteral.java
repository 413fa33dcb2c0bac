package dev.gannet.functions.codec;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A whole number as SQL spells it: a sign, perhaps {@code 0x}, {@code 0o} or {@code 0b}, and digits
 * that single underscores may part.
 *
 * @param digits without underscores or leading zeros, so empty for zero
 */
record IntegerLiteral(boolean negative, int radix, String digits) {
  /** Reads normalized text; {@code null} if it is something else. */
  static @Nullable IntegerLiteral read(String text) {
    boolean negative = text.startsWith("-");
    int at = negative || text.startsWith("+") ? 1 : 0;
    int radix = radix(text, at);
    if (radix != 10) {
      at += text.startsWith("_", at + 2) ? 3 : 2;
    }
    String digits = withoutUnderscores(text.substring(at), radix);
    return digits == null || digits.isEmpty()
        ? null
        : new IntegerLiteral(negative, radix, withoutLeadingZeros(digits));
  }

  private static int radix(String text, int at) {
    if (text.startsWith("0x", at)) {
      return 16;
    } else if (text.startsWith("0o", at)) {
      return 8;
    }
    return text.startsWith("0b", at) ? 2 : 10;
  }

  /** The digits; {@code null} if there is anything but them and underscores between two. */
  static @Nullable String withoutUnderscores(String text, int radix) {
    if (text.startsWith("_") || text.endsWith("_") || text.contains("__")) {
      return null;
    }
    String digits = text.replace("_", "");
    return digits.chars().allMatch(c -> c < 0x80 && Character.digit(c, radix) >= 0) ? digits : null;
  }

  static String withoutLeadingZeros(String digits) {
    int zeros = 0;
    while (zeros < digits.length() && digits.charAt(zeros) == '0') {
      zeros++;
    }
    return digits.substring(zeros);
  }

  /** Takes time that is quadratic in the digits, so callers limit those first. */
  BigInteger value() {
    BigInteger magnitude = digits.isEmpty() ? BigInteger.ZERO : new BigInteger(digits, radix);
    return negative ? magnitude.negate() : magnitude;
  }
}
