package dev.gannet.formats.parquet.mapping;

import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.parquet.page.PhysicalType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;

/** Text as the engine holds it, so a {@code char(n)} has no padding. */
record StringMapping() implements TypeMapping {
  @Override
  public PhysicalType physical() {
    return PhysicalType.BYTE_ARRAY;
  }

  @Override
  public void annotate(SchemaElement element) {
    annotateAsString(element);
  }

  static void annotateAsString(SchemaElement element) {
    element
        .setConverted_type(ConvertedType.UTF8)
        .setLogicalType(LogicalType.STRING(new StringType()));
  }

  @Override
  public FlatVector store(FlatVector values, Scratch scratch) {
    return values;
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
