package dev.gannet.formats.parquet.mapping;

import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.parquet.page.PhysicalType;
import org.apache.parquet.format.SchemaElement;

/** One way to hold the values of a SQL type in a Parquet column, without loss. */
public sealed interface TypeMapping
    permits BinaryMapping,
        TextMapping,
        IntegerMapping,
        DateMapping,
        TimestampMapping,
        FloatMapping,
        StringMapping,
        NarrowDecimalMapping,
        WideDecimalMapping,
        IntervalMapping {
  PhysicalType physical();

  /** Tells other readers what the stored values mean. */
  void annotate(SchemaElement element);

  /** The stored form of values, none of which is NULL. */
  FlatVector store(FlatVector values, Scratch scratch);

  /** The values behind stored ones, which may be NULL. It may overwrite or share their arrays. */
  FlatVector load(FlatVector stored);

  /** Whether Parquet orders the stored forms of all values up to this one as SQL does. */
  boolean keepsOrderUpTo(Object max);
}
