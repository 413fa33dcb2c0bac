package dev.gannet.pgwire.value;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.functions.datetime.Zone;

/** One type in one of the protocol's two formats. Any thread may use a codec. */
public sealed interface WireCodec permits TextWireCodec, BinaryWireCodec, PartsWireCodec {
  /** The type's modifier is for writing, where it pads a {@code char(n)}; reading ignores it. */
  static WireCodec of(SqlType type, boolean binary, Zone zone) {
    if (!binary) {
      return new TextWireCodec(type, zone);
    }
    return type.isArray() || type.kind() == TypeKind.ROW
        ? new PartsWireCodec(type)
        : new BinaryWireCodec(type);
  }

  /** Writes a row that is not NULL. */
  void write(FlatVector vector, int row, ByteSink out);

  /** Reads and checks a client's bytes, giving the class that the type's representation names. */
  Object read(byte[] data, int start, int length);
}
