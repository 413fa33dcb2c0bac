package dev.gannet.formats.parquet.mapping;

import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.parquet.page.PhysicalType;
import org.apache.parquet.format.SchemaElement;

/** Reals and doubles, stored as their bits. */
enum FloatMapping implements TypeMapping {
  FLOAT4,
  FLOAT8;

  @Override
  public PhysicalType physical() {
    return this == FLOAT4 ? PhysicalType.FLOAT : PhysicalType.DOUBLE;
  }

  @Override
  public void annotate(SchemaElement element) {}

  @Override
  public FlatVector store(FlatVector values, Scratch scratch) {
    double[] numbers = ((DoubleVector) values).values();
    long[] bits = scratch.longs(values.size());
    for (int i = 0; i < values.size(); i++) {
      bits[i] =
          this == FLOAT4
              ? Float.floatToIntBits((float) numbers[i])
              : Double.doubleToLongBits(numbers[i]);
    }
    return new LongVector(bits, null, values.size());
  }

  @Override
  public FlatVector load(FlatVector stored) {
    long[] bits = ((LongVector) stored).values();
    double[] numbers = new double[stored.size()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] =
          this == FLOAT4 ? Float.intBitsToFloat((int) bits[i]) : Double.longBitsToDouble(bits[i]);
    }
    return new DoubleVector(numbers, stored.nulls(), numbers.length);
  }

  /** Parquet leaves NaN out of bounds, and a bound without it would hide rows from SQL. */
  @Override
  public boolean keepsOrderUpTo(Object max) {
    return !((Double) max).isNaN();
  }
}
