package dev.gannet.functions.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.datetime.Zone;

/** PostgreSQL's input and output functions for one type. Any thread may use a codec. */
public interface TextCodec {
  /** A codec for text that no client sees, or that holds no time zone. */
  static TextCodec of(SqlType type) {
    return of(type, Zone.UTC);
  }

  static TextCodec of(SqlType type, Zone zone) {
    return switch (type.kind()) {
      case BOOL -> new BooleanCodec();
      case INT2, INT4, INT8 -> new IntegerCodec(type);
      case OID -> new OidCodec(type);
      case REGCLASS, REGTYPE, REGPROC, REGPROCEDURE, REGNAMESPACE, REGROLE ->
          new ReferenceCodec(type);
      case FLOAT4, FLOAT8 -> new FloatCodec(type);
      case NUMERIC -> new NumericCodec(type);
      case BPCHAR, VARCHAR, TEXT, NAME, VOID, UNKNOWN -> new StringCodec(type);
      case CHAR -> new CharCodec(type);
      case BYTEA -> new ByteaCodec(type);
      case UUID -> new UuidCodec(type);
      case DATE -> new DateCodec();
      case TIME, TIMETZ -> new TimeCodec(type, zone);
      case TIMESTAMP -> new TimestampCodec(type);
      case TIMESTAMPTZ -> new InstantCodec(type, zone);
      case INTERVAL -> new IntervalCodec(type);
      case JSON, JSONB, JSONPATH -> new JsonCodec(type);
      case ENUM -> new EnumCodec(type);
      case INT2VECTOR, OIDVECTOR -> new VectorCodec(type, of(type.element()));
      case ARRAY -> new ArrayCodec(type, of(type.element(), zone));
      case ROW ->
          new RowCodec(type, type.fields().types().stream().map(field -> of(field, zone)).toList());
      default -> throw SqlError.unsupported("type " + type);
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

  /** The values of some texts, in a builder that it clears. */
  default FlatVector parseAll(BytesVector text, VectorBuilder out) {
    out.clear();
    for (int i = 0; i < text.size(); i++) {
      if (text.isNull(i)) {
        out.addNull();
      } else {
        parse(text.data(), text.starts()[i], text.lengths()[i], out);
      }
    }
    return out.build();
  }

  /** The texts of some values, in a builder that it clears. */
  default BytesVector formatAll(FlatVector values, BytesVectorBuilder out) {
    out.clear();
    for (int i = 0; i < values.size(); i++) {
      if (values.isNull(i)) {
        out.addNull();
      } else {
        format(values, i, out.buffer());
        out.closeValue();
      }
    }
    return out.build();
  }
}
