package dev.gannet.formats.parquet.mapping;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Interval;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.parquet.page.PhysicalType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;

/** Booleans, integers and times of day, stored as they are. */
enum IntegerMapping implements TypeMapping {
  BOOL(0, 1),
  INT2(Short.MIN_VALUE, Short.MAX_VALUE),
  INT4(Integer.MIN_VALUE, Integer.MAX_VALUE),
  INT8(Long.MIN_VALUE, Long.MAX_VALUE),
  OID(0, (1L << Integer.SIZE) - 1),
  TIME(0, Interval.MICROS_PER_DAY);

  private final long min;
  private final long max;

  IntegerMapping(long min, long max) {
    this.min = min;
    this.max = max;
  }

  @Override
  public PhysicalType physical() {
    return switch (this) {
      case BOOL -> PhysicalType.BOOLEAN;
      case INT2, INT4 -> PhysicalType.INT32;
      case INT8, OID, TIME -> PhysicalType.INT64;
    };
  }

  @Override
  public void annotate(SchemaElement element) {
    if (this == INT2) {
      element
          .setConverted_type(ConvertedType.INT_16)
          .setLogicalType(LogicalType.INTEGER(new IntType((byte) 16, true)));
    } else if (this == TIME) {
      element
          .setConverted_type(ConvertedType.TIME_MICROS)
          .setLogicalType(
              LogicalType.TIME(new TimeType(false, TimeUnit.MICROS(new MicroSeconds()))));
    }
  }

  @Override
  public FlatVector store(FlatVector values, Scratch scratch) {
    return within((LongVector) values, min, max);
  }

  /** Stops a value that is outside its type, which would otherwise be stored cut short. */
  static LongVector within(LongVector values, long min, long max) {
    if (values.min() >= min && values.max() <= max) {
      return values;
    }
    LongVector measured = values.measured();
    if (measured.min() < min || measured.max() > max) {
      throw SqlError.internal("a value to be stored does not fit its column's type");
    }
    return measured;
  }

  @Override
  public FlatVector load(FlatVector stored) {
    return stored;
  }

  @Override
  public boolean keepsOrderUpTo(Object max) {
    return true;
  }
}
