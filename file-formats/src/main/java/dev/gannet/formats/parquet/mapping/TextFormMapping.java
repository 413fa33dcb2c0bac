package dev.gannet.formats.parquet.mapping;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.codec.TextCodec;

/**
 * PostgreSQL's text for a value, in UTC, for the types that no annotation holds without loss: a
 * Parquet list has no lower bound and a fixed number of dimensions, and a Parquet time no offset.
 */
record TextFormMapping(SqlType type) implements TextMapping {
  @Override
  public FlatVector store(FlatVector values, Scratch scratch) {
    return TextCodec.of(type).formatAll(values, new BytesVectorBuilder());
  }

  @Override
  public FlatVector load(FlatVector stored) {
    return TextCodec.of(type).parseAll((BytesVector) stored, VectorBuilder.of(type));
  }
}
