package dev.gannet.functions.codec;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.VectorBuilder;
import java.util.Arrays;

/** The text types. */
final class StringCodec implements TextCodec {
  private final SqlType type;

  StringCodec(SqlType type) {
    this.type = type;
  }

  @Override
  public SqlType type() {
    return type;
  }

  @Override
  public void parse(byte[] data, int start, int length, VectorBuilder out) {
    int kept =
        type.hasModifier()
            ? TextLength.fit(type, data, start, length)
            : type.kind() == TypeKind.NAME ? TextLength.ofName(data, start, length) : length;
    ((BytesVectorBuilder) out).add(data, start, kept);
  }

  @Override
  public void format(FlatVector vector, int row, ByteSink out) {
    BytesVector text = (BytesVector) vector;
    int start = text.starts()[row];
    int length = text.lengths()[row];
    out.put(text.data(), start, length);
    if (type.kind() == TypeKind.BPCHAR && type.hasModifier()) {
      int padding = out.extend(type.length() - Utf8.count(text.data(), start, length));
      Arrays.fill(out.array(), padding, out.size(), (byte) ' ');
    }
  }
}
