package dev.gannet.formats.parquet.mapping;

import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.parquet.page.PhysicalType;
import dev.gannet.functions.datetime.Timestamps;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;

/**
 * Microseconds from 1970. The infinities are the largest INT64 and its negation, as DuckDB has
 * them. PostgreSQL's last 30 years, from 294247 on, lie beyond INT64: they wrap round to just above
 * minus infinity, far below the earliest timestamp.
 */
record TimestampMapping(boolean adjustedToUtc) implements TypeMapping {
  private static final long EPOCH_MICROS = -Timestamps.UNIX_EPOCH;
  private static final long STORED_MINUS_INFINITY = -Long.MAX_VALUE;
  private static final long FIRST_WRAPPED = Long.MAX_VALUE - EPOCH_MICROS;
  private static final long STORED_FIRST_WRAPPED = STORED_MINUS_INFINITY + 1;

  @Override
  public PhysicalType physical() {
    return PhysicalType.INT64;
  }

  @Override
  public void annotate(SchemaElement element) {
    TimestampType type = new TimestampType(adjustedToUtc, TimeUnit.MICROS(new MicroSeconds()));
    element
        .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
        .setLogicalType(LogicalType.TIMESTAMP(type));
  }

  @Override
  public FlatVector store(FlatVector values, Scratch scratch) {
    long[] micros = ((LongVector) values).values();
    long[] stored = scratch.longs(values.size());
    for (int i = 0; i < values.size(); i++) {
      stored[i] = store(micros[i]);
    }
    return new LongVector(stored, null, values.size());
  }

  private static long store(long micros) {
    if (micros < FIRST_WRAPPED) {
      return micros == Long.MIN_VALUE ? STORED_MINUS_INFINITY : micros + EPOCH_MICROS;
    }
    return micros == Long.MAX_VALUE ? micros : STORED_FIRST_WRAPPED + (micros - FIRST_WRAPPED);
  }

  @Override
  public FlatVector load(FlatVector stored) {
    long[] micros = ((LongVector) stored).values();
    for (int i = 0, size = stored.size(); i < size; i++) {
      micros[i] = load(micros[i]);
    }
    return new LongVector(micros, stored.nulls(), stored.size());
  }

  private static long load(long stored) {
    if (stored >= STORED_FIRST_WRAPPED + EPOCH_MICROS) {
      return stored == Long.MAX_VALUE ? stored : stored - EPOCH_MICROS;
    }
    return stored == STORED_MINUS_INFINITY
        ? Long.MIN_VALUE
        : FIRST_WRAPPED + (stored - STORED_FIRST_WRAPPED);
  }

  @Override
  public boolean keepsOrderUpTo(Object max) {
    return (Long) max < FIRST_WRAPPED;
  }
}
