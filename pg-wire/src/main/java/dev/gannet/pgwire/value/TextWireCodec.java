package dev.gannet.pgwire.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.codec.Utf8;
import dev.gannet.functions.datetime.Zone;

/** The text format. */
final class TextWireCodec implements WireCodec {
  private final TextCodec output;
  private final TextCodec input;

  TextWireCodec(SqlType type, Zone zone) {
    output = TextCodec.of(type, zone);
    input = TextCodec.of(type.withoutModifier(), zone);
  }

  @Override
  public void write(FlatVector vector, int row, ByteSink out) {
    output.format(vector, row, out);
  }

  @Override
  public Object read(byte[] data, int start, int length) {
    Utf8.validate(data, start, length);
    return input.parse(new String(data, start, length, UTF_8));
  }
}
