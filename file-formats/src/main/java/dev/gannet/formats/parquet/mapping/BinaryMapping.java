package dev.gannet.formats.parquet.mapping;

import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.parquet.page.PhysicalType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.EnumType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.UUIDType;

/** Bytes that are stored as they are held. */
enum BinaryMapping implements TypeMapping {
  PLAIN,
  UUID,
  ENUM,
  JSON;

  @Override
  public PhysicalType physical() {
    return this == UUID ? PhysicalType.fixed(TypeKind.UUID.wireLength()) : PhysicalType.BYTE_ARRAY;
  }

  @Override
  public void annotate(SchemaElement element) {
    switch (this) {
      case PLAIN -> {}
      case UUID -> element.setLogicalType(LogicalType.UUID(new UUIDType()));
      case ENUM ->
          element
              .setConverted_type(ConvertedType.ENUM)
              .setLogicalType(LogicalType.ENUM(new EnumType()));
      case JSON ->
          element
              .setConverted_type(ConvertedType.JSON)
              .setLogicalType(LogicalType.JSON(new JsonType()));
    }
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
    return this == PLAIN || this == UUID;
  }
}
