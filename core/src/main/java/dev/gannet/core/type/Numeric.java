package dev.gannet.core.type;

import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * One {@code numeric} value. The order is PostgreSQL's: it ignores the display scale, which {@code
 * equals} does not, and puts NaN above everything.
 *
 * @param decimal the value, whose scale is the display scale; zero unless the value is finite
 */
public record Numeric(Kind kind, BigDecimal decimal) implements Comparable<Numeric> {
  /** In ascending order. */
  public enum Kind {
    MINUS_INFINITY,
    FINITE,
    INFINITY,
    NAN
  }

  public static final Numeric NAN = new Numeric(Kind.NAN, BigDecimal.ZERO);
  public static final Numeric INFINITY = new Numeric(Kind.INFINITY, BigDecimal.ZERO);
  public static final Numeric MINUS_INFINITY = new Numeric(Kind.MINUS_INFINITY, BigDecimal.ZERO);

  public Numeric {
    if (decimal.scale() < 0) {
      decimal = decimal.setScale(0, RoundingMode.UNNECESSARY);
    }
  }

  public static Numeric of(BigDecimal decimal) {
    return new Numeric(Kind.FINITE, decimal);
  }

  public static Numeric of(long unscaled, int scale) {
    return of(BigDecimal.valueOf(unscaled, scale));
  }

  public boolean isFinite() {
    return kind == Kind.FINITE;
  }

  @Override
  public int compareTo(Numeric other) {
    return kind != other.kind ? kind.compareTo(other.kind) : decimal.compareTo(other.decimal);
  }

  @Override
  public String toString() {
    return switch (kind) {
      case FINITE -> decimal.toPlainString();
      case NAN -> "NaN";
      case INFINITY -> "Infinity";
      case MINUS_INFINITY -> "-Infinity";
    };
  }

  /** The value that {@link #toString} spelled. */
  static Numeric parse(String text) {
    return switch (text) {
      case "NaN" -> NAN;
      case "Infinity" -> INFINITY;
      case "-Infinity" -> MINUS_INFINITY;
      default -> of(new BigDecimal(text));
    };
  }
}
