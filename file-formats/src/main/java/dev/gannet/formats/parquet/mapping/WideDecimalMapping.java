package dev.gannet.formats.parquet.mapping;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.type.Numeric;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.Decimal128Vector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.NumericVectorBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.parquet.page.PhysicalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.parquet.format.SchemaElement;

/**
 * DECIMAL of up to 38 digits, in 16 big-endian bytes. NaN is the largest such integer, which has
 * more digits.
 */
record WideDecimalMapping(int precision, int scale) implements TypeMapping {
  private static final int WIDTH = 16;
  private static final long NAN_HIGH = Long.MAX_VALUE;
  private static final long NAN_LOW = -1;

  @Override
  public PhysicalType physical() {
    return PhysicalType.fixed(WIDTH);
  }

  @Override
  public void annotate(SchemaElement element) {
    NarrowDecimalMapping.annotateAsDecimal(element, precision, scale);
  }

  /** Whether all the values are finite, show this scale and have few enough digits. */
  boolean holds(FlatVector values) {
    long highLimit = highLimit();
    for (int i = 0; i < values.size(); i++) {
      if (!plainlyFits(values, i, highLimit)) {
        Numeric value = (Numeric) requireNonNull(values.get(i));
        BigDecimal decimal = value.decimal();
        if (!value.isFinite() || decimal.scale() != scale || decimal.precision() > precision) {
          return false;
        }
      }
    }
    return true;
  }

  /** A number whose upper half is nearer to zero than this has few enough digits. */
  private long highLimit() {
    return BigInteger.TEN.pow(precision).shiftRight(64).longValue();
  }

  /** Whether a row's unscaled value can be stored as it is, judged without making an object. */
  private boolean plainlyFits(FlatVector values, int row, long highLimit) {
    return switch (values) {
      case Decimal64Vector narrow -> narrow.scale() == scale && narrow.displayScale(row) == scale;
      case Decimal128Vector wide ->
          wide.scale() == scale
              && wide.displayScale(row) == scale
              && wide.high()[row] > -highLimit
              && wide.high()[row] < highLimit;
      default -> false;
    };
  }

  @Override
  public FlatVector store(FlatVector values, Scratch scratch) {
    int size = values.size();
    long highLimit = highLimit();
    ByteBuffer out = ByteBuffer.wrap(scratch.bytes(WIDTH * size));
    for (int i = 0; i < size; i++) {
      if (!plainlyFits(values, i, highLimit)) {
        storeSlowly((Numeric) requireNonNull(values.get(i)), out);
      } else if (values instanceof Decimal128Vector wide) {
        out.putLong(wide.high()[i]).putLong(wide.low()[i]);
      } else {
        long value = ((Decimal64Vector) values).unscaled().values()[i];
        out.putLong(value >> 63).putLong(value);
      }
    }
    return FixedWidth.over(out.array(), WIDTH, size, scratch);
  }

  private void storeSlowly(Numeric value, ByteBuffer out) {
    if (value.equals(Numeric.NAN)) {
      out.putLong(NAN_HIGH).putLong(NAN_LOW);
    } else {
      BigInteger unscaled = NarrowDecimalMapping.unscaled(value, precision, scale);
      out.putLong(unscaled.shiftRight(64).longValue()).putLong(unscaled.longValue());
    }
  }

  @Override
  public FlatVector load(FlatVector stored) {
    BytesVector binary = (BytesVector) stored;
    ByteBuffer in = ByteBuffer.wrap(binary.data());
    NumericVectorBuilder values = new NumericVectorBuilder();
    values.reserve(binary.size());
    for (int i = 0; i < binary.size(); i++) {
      if (binary.isNull(i)) {
        values.addNull();
        continue;
      }
      long high = in.getLong(binary.starts()[i]);
      long low = in.getLong(binary.starts()[i] + 8);
      if (high == NAN_HIGH && low == NAN_LOW) {
        values.add(Numeric.NAN);
      } else {
        values.add(high, low, scale);
      }
    }
    return values.build();
  }

  @Override
  public boolean keepsOrderUpTo(Object max) {
    return ((Numeric) max).isFinite();
  }
}
