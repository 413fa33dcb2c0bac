package dev.gannet.functions.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.VectorBuilder;

/** PostgreSQL's input and output functions for one type. Any thread may use a codec. */
public interface TextCodec {
  static TextCodec of(SqlType type) {
    return switch (type.kind()) {
      case BOOL -> new BooleanCodec();
      case INT2, INT4, INT8 -> new IntegerCodec(type);
      case FLOAT4, FLOAT8 -> new FloatCodec(type);
      case NUMERIC -> new NumericCodec(type);
      case BPCHAR, VARCHAR, TEXT, UNKNOWN -> new StringCodec(type);
      case DATE -> new DateCodec();
      case TIMESTAMP -> new TimestampCodec(type);
      case INTERVAL -> new IntervalCodec(type);
    };
  }

  SqlType type();

  /**
   * Adds the value that some valid UTF-8 spells, fitted to the type's modifier as on assignment. On
   * an error it adds nothing.
   *
   * @param out from {@code VectorBuilder.of(type())}
   */
  void parse(byte[] data, int start, int length, VectorBuilder out);

  /** One value, of the class that the type's representation names. */
  default Object parse(String text) {
    byte[] data = text.getBytes(UTF_8);
    VectorBuilder out = VectorBuilder.of(type());
    parse(data, 0, data.length, out);
    return requireNonNull(out.build().get(0));
  }

  /** Writes a row that is not NULL. */
  void format(FlatVector vector, int row, ByteSink out);

  /** The text of one value, of the class that the type's representation names. */
  default String format(Object value) {
    ByteSink out = new ByteSink();
    format(ConstantVector.of(type(), value, 1).value(), 0, out);
    return new String(out.array(), 0, out.size(), UTF_8);
  }
}
