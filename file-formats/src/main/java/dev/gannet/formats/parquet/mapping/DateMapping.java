package dev.gannet.formats.parquet.mapping;

import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.parquet.page.PhysicalType;
import dev.gannet.functions.datetime.Dates;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** Days from 1970. The infinities are the largest INT32 and its negation, as DuckDB has them. */
record DateMapping() implements TypeMapping {
  /** From 1970-01-01 to 2000-01-01. */
  private static final long EPOCH_DAYS = -Dates.UNIX_EPOCH;

  private static final long STORED_MINUS_INFINITY = -Integer.MAX_VALUE;

  @Override
  public PhysicalType physical() {
    return PhysicalType.INT32;
  }

  @Override
  public void annotate(SchemaElement element) {
    element.setConverted_type(ConvertedType.DATE).setLogicalType(LogicalType.DATE(new DateType()));
  }

  @Override
  public FlatVector store(FlatVector values, Scratch scratch) {
    long[] days = ((LongVector) values).values();
    long[] stored = scratch.longs(values.size());
    for (int i = 0; i < values.size(); i++) {
      if (days[i] == Integer.MIN_VALUE) {
        stored[i] = STORED_MINUS_INFINITY;
      } else {
        stored[i] = days[i] == Integer.MAX_VALUE ? days[i] : Math.toIntExact(days[i] + EPOCH_DAYS);
      }
    }
    return new LongVector(stored, null, values.size());
  }

  @Override
  public FlatVector load(FlatVector stored) {
    long[] days = ((LongVector) stored).values();
    for (int i = 0, size = stored.size(); i < size; i++) {
      if (days[i] == STORED_MINUS_INFINITY) {
        days[i] = Integer.MIN_VALUE;
      } else if (days[i] != Integer.MAX_VALUE) {
        days[i] -= EPOCH_DAYS;
      }
    }
    return new LongVector(days, stored.nulls(), stored.size());
  }

  @Override
  public boolean keepsOrderUpTo(Object max) {
    return true;
  }
}
