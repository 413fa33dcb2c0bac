package dev.gannet.formats.parquet.mapping;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.ObjectVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.parquet.page.PhysicalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** DECIMAL of up to 18 digits, in an integer. NaN is the largest integer, which has more digits. */
record NarrowDecimalMapping(int precision, int scale) implements TypeMapping {
  private static final int MAX_INT_DIGITS = 9;

  @Override
  public PhysicalType physical() {
    return precision <= MAX_INT_DIGITS ? PhysicalType.INT32 : PhysicalType.INT64;
  }

  private long storedNaN() {
    return precision <= MAX_INT_DIGITS ? Integer.MAX_VALUE : Long.MAX_VALUE;
  }

  @Override
  public void annotate(SchemaElement element) {
    annotateAsDecimal(element, precision, scale);
  }

  static void annotateAsDecimal(SchemaElement element, int precision, int scale) {
    element
        .setConverted_type(ConvertedType.DECIMAL)
        .setPrecision(precision)
        .setScale(scale)
        .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)));
  }

  /** The digits of a value that was fitted to a {@code numeric(p, s)}. */
  static BigInteger unscaled(Numeric value, int precision, int scale) {
    BigDecimal decimal = value.decimal();
    if (!value.isFinite() || decimal.scale() != scale || decimal.precision() > precision) {
      throw SqlError.internal("%s was not fitted to numeric(%d,%d)", value, precision, scale);
    }
    return decimal.unscaledValue();
  }

  @Override
  public FlatVector store(FlatVector values, Scratch scratch) {
    if (values instanceof Decimal64Vector narrow
        && narrow.scale() == scale
        && narrow.displayScales() == null) {
      long largest = Decimals.powerOfTen(precision) - 1;
      return IntegerMapping.within(narrow.unscaled(), -largest, largest);
    }
    long[] stored = scratch.longs(values.size());
    for (int i = 0; i < values.size(); i++) {
      Numeric value = (Numeric) requireNonNull(values.get(i));
      stored[i] =
          value.equals(Numeric.NAN) ? storedNaN() : unscaled(value, precision, scale).longValue();
    }
    return new LongVector(stored, null, values.size());
  }

  @Override
  public FlatVector load(FlatVector stored) {
    LongVector unscaled = (LongVector) stored;
    if (!hasNaN(unscaled)) {
      return new Decimal64Vector(unscaled, scale);
    }
    @Nullable Numeric[] values = new Numeric[stored.size()];
    for (int i = 0; i < values.length; i++) {
      long value = unscaled.values()[i];
      values[i] = value == storedNaN() ? Numeric.NAN : Numeric.of(value, scale);
    }
    return new ObjectVector(values, stored.nulls(), values.length);
  }

  private boolean hasNaN(LongVector stored) {
    long nan = storedNaN();
    long[] values = stored.values();
    for (int i = 0; i < stored.size(); i++) {
      if (values[i] == nan) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean keepsOrderUpTo(Object max) {
    return ((Numeric) max).isFinite();
  }
}
