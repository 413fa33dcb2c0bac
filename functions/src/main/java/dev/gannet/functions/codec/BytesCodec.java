package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.VectorBuilder;

/** The codec of a type that is held as bytes. */
public interface BytesCodec extends TextCodec {
  /** Writes the bytes of the value that some valid UTF-8 spells. */
  void decode(byte[] data, int start, int length, ByteSink out);

  /** Writes the text of a value. */
  void encode(byte[] data, int start, int length, ByteSink out);

  @Override
  default void parse(byte[] data, int start, int length, VectorBuilder out) {
    BytesVectorBuilder values = (BytesVectorBuilder) out;
    int before = values.buffer().size();
    try {
      decode(data, start, length, values.buffer());
    } catch (SqlError error) {
      values.buffer().truncate(before);
      throw error;
    }
    values.closeValue();
  }

  @Override
  default void format(FlatVector vector, int row, ByteSink out) {
    BytesVector values = (BytesVector) vector;
    encode(values.data(), values.starts()[row], values.lengths()[row], out);
  }
}
