package dev.gannet.functions.codec;

import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Items;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code int2vector} and {@code oidvector}: numbers with spaces between them. */
record VectorCodec(SqlType type, TextCodec element) implements BytesCodec {
  @Override
  public void decode(byte[] data, int start, int length, ByteSink out) {
    List<Object> numbers =
        Stream.of(Ascii.text(data, start, length).split("\\s+", -1))
            .filter(word -> !word.isEmpty())
            .map(element::parse)
            .toList();
    ArrayValue.startingAt(0, numbers).write(out);
  }

  @Override
  public void encode(byte[] data, int start, int length, ByteSink out) {
    out.put(Items.list(data, start).stream().map(String::valueOf).collect(Collectors.joining(" ")));
  }
}
