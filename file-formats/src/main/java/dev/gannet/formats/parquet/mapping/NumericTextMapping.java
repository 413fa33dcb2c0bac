package dev.gannet.formats.parquet.mapping;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.NumericVectorBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.functions.codec.TextCodec;

/** Any numeric, as SQL prints it, which keeps each row's display scale. */
record NumericTextMapping() implements TextMapping {
  private static final TextCodec CODEC = TextCodec.of(SqlType.NUMERIC);

  @Override
  public FlatVector store(FlatVector values, Scratch scratch) {
    BytesVectorBuilder text = new BytesVectorBuilder();
    for (int i = 0; i < values.size(); i++) {
      CODEC.format(values, i, text.buffer());
      text.closeValue();
    }
    return text.build();
  }

  @Override
  public FlatVector load(FlatVector stored) {
    BytesVector text = (BytesVector) stored;
    NumericVectorBuilder values = new NumericVectorBuilder();
    values.reserve(text.size());
    for (int i = 0; i < text.size(); i++) {
      if (text.isNull(i)) {
        values.addNull();
      } else {
        CODEC.parse(text.data(), text.starts()[i], text.lengths()[i], values);
      }
    }
    return values.build();
  }
}
