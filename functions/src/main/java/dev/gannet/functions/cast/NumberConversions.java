package dev.gannet.functions.cast;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.arithmetic.ArithmeticErrors;
import dev.gannet.functions.arithmetic.IntegerArithmetic;
import dev.gannet.functions.arithmetic.NumericRounding;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.MethodKernel;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** The casts between two kinds of number, and from a boolean to an integer. */
final class NumberConversions {
  private NumberConversions() {}

  static Kernel kernel(TypeKind from, TypeKind to) {
    return switch (from) {
      case FLOAT4, FLOAT8 -> fromFloat(from, to);
      case NUMERIC -> to.isInteger() ? numericToInteger(to) : numericToFloat(to);
      default -> fromInteger(from, to);
    };
  }

  private static Kernel fromInteger(TypeKind from, TypeKind to) {
    return switch (to) {
      case FLOAT4 -> method("integerToReal");
      case FLOAT8 -> method("integerToDouble");
      case NUMERIC ->
          (arguments, _, scratch) ->
              new Decimal64Vector((LongVector) arguments[0].flatten(scratch), 0);
      default ->
          from.wireLength() < to.wireLength() ? Conversions.NONE : fitting(Conversions.NONE, to);
    };
  }

  private static Kernel fromFloat(TypeKind from, TypeKind to) {
    return switch (to) {
      case FLOAT4 -> method("doubleToReal");
      case FLOAT8 -> Conversions.NONE;
      case NUMERIC ->
          method("floatToNumeric").withConstant(SqlType.INT4, from == TypeKind.FLOAT4 ? 6L : 15L);
      default -> toInteger("floatToInteger", to);
    };
  }

  private static Kernel numericToInteger(TypeKind to) {
    Kernel onObjects = toInteger("objectToInteger", to);
    return (arguments, rows, scratch) -> {
      FlatVector values = arguments[0].flatten(scratch);
      // No 64-bit value has more digits than this, so fitting only rounds.
      if (values instanceof Decimal64Vector
          && NumericRounding.fit(values, Decimals.MAX_LONG_DIGITS + 1, 0, rows, scratch)
              instanceof Decimal64Vector rounded) {
        return IntegerArithmetic.fit(rounded.unscaled(), to);
      }
      return onObjects.apply(new Vector[] {values}, rows, scratch);
    };
  }

  private static Kernel numericToFloat(TypeKind to) {
    TextCodec codec = TextCodec.of(SqlType.of(to));
    boolean single = to == TypeKind.FLOAT4;
    // Up to these limits both parts of the quotient are exact, so it is rounded only once.
    long maxUnscaled = 1L << (single ? Float.PRECISION : Double.PRECISION);
    int maxScale = single ? 10 : Decimals.MAX_LONG_DIGITS;
    return (arguments, rows, scratch) -> {
      FlatVector values = arguments[0].flatten(scratch);
      double[] result = scratch.doubles(rows);
      for (int i = 0; i < rows; i++) {
        if (values instanceof Decimal64Vector(LongVector unscaled, int scale, _)
            && scale <= maxScale
            && unscaled.values()[i] >= -maxUnscaled
            && unscaled.values()[i] <= maxUnscaled) {
          long digits = unscaled.values()[i];
          long unit = Decimals.powerOfTen(scale);
          result[i] = single ? (float) digits / (float) unit : (double) digits / (double) unit;
        } else if (values.get(i) instanceof Numeric value) {
          result[i] = (Double) codec.parse(value.toString());
        }
      }
      return new DoubleVector(result, values.nulls(), rows);
    };
  }

  private static Kernel method(String name) {
    return MethodKernel.of(NumberConversions.class, name);
  }

  /** Tells a method the target's OID, for its errors, and holds its results to that type. */
  private static Kernel toInteger(String methodName, TypeKind to) {
    return fitting(method(methodName).withConstant(SqlType.INT4, (long) to.oid()), to);
  }

  private static Kernel fitting(Kernel kernel, TypeKind to) {
    return (arguments, rows, scratch) ->
        IntegerArithmetic.fit(
            (LongVector) kernel.apply(arguments, rows, scratch).flatten(scratch), to);
  }

  static double integerToReal(long value) {
    return (float) value;
  }

  static double integerToDouble(long value) {
    return (double) value;
  }

  static double doubleToReal(double value) {
    float narrowed = (float) value;
    if (Float.isInfinite(narrowed) && !Double.isInfinite(value)) {
      throw ArithmeticErrors.floatOverflow();
    } else if (narrowed == 0 && value != 0) {
      throw ArithmeticErrors.floatUnderflow();
    }
    return narrowed;
  }

  static Numeric floatToNumeric(double value, int digits) {
    if (Double.isNaN(value)) {
      return Numeric.NAN;
    } else if (Double.isInfinite(value)) {
      return value > 0 ? Numeric.INFINITY : Numeric.MINUS_INFINITY;
    }
    return Numeric.of(
        new BigDecimal(value, new MathContext(digits, RoundingMode.HALF_EVEN))
            .stripTrailingZeros());
  }

  static long floatToInteger(double value, int oid) {
    double rounded = Math.rint(value);
    if (rounded >= -0x1p63 && rounded < 0x1p63) {
      return (long) rounded;
    }
    throw ArithmeticErrors.outOfRange(TypeKind.ofOid(oid).orElseThrow());
  }

  static long objectToInteger(Numeric value, int oid) {
    BigInteger rounded = value.decimal().setScale(0, RoundingMode.HALF_UP).unscaledValue();
    if (value.isFinite() && rounded.bitLength() < Long.SIZE) {
      return rounded.longValue();
    }
    TypeKind to = TypeKind.ofOid(oid).orElseThrow();
    throw value.isFinite()
        ? ArithmeticErrors.outOfRange(to)
        : SqlError.of(
            SqlState.FEATURE_NOT_SUPPORTED,
            "cannot convert %s to %s",
            value.kind() == Numeric.Kind.NAN ? "NaN" : "infinity",
            to.displayName());
  }
}
