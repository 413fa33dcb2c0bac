package dev.gannet.formats.parquet.mapping;

import dev.gannet.formats.parquet.page.PhysicalType;
import org.apache.parquet.format.SchemaElement;

/** Values that are stored as their text, whose order is not theirs. */
sealed interface TextMapping extends TypeMapping
    permits IntervalTextMapping, NumericTextMapping, TextFormMapping {
  @Override
  default PhysicalType physical() {
    return PhysicalType.BYTE_ARRAY;
  }

  @Override
  default void annotate(SchemaElement element) {
    StringMapping.annotateAsString(element);
  }

  @Override
  default boolean keepsOrderUpTo(Object max) {
    return false;
  }
}
