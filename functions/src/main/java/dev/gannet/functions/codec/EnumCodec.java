package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import java.util.Set;

/** An enum, whose values are its labels. */
final class EnumCodec implements BytesCodec {
  private final SqlType type;
  private final Set<String> labels;

  EnumCodec(SqlType type) {
    this.type = type;
    this.labels = Set.copyOf(type.labels());
  }

  @Override
  public SqlType type() {
    return type;
  }

  @Override
  public void decode(byte[] data, int start, int length, ByteSink out) {
    String label = Ascii.text(data, start, length);
    if (!labels.contains(label)) {
      throw SqlError.of(
          SqlState.INVALID_TEXT_REPRESENTATION,
          "invalid input value for enum %s: \"%s\"",
          type.base(),
          label);
    }
    out.put(data, start, length);
  }

  @Override
  public void encode(byte[] data, int start, int length, ByteSink out) {
    out.put(data, start, length);
  }
}
