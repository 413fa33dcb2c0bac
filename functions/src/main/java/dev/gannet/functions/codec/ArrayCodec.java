package dev.gannet.functions.codec;

import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Items;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.VectorBuilder;
import java.util.List;

/** Arrays, as {@code {1,2}}, after their bounds if some do not start at one. */
record ArrayCodec(SqlType type, TextCodec element) implements BytesCodec {
  @Override
  public void decode(byte[] data, int start, int length, ByteSink out) {
    new ArrayParser(data, start, length, element).parse(out);
  }

  @Override
  public void encode(byte[] data, int start, int length, ByteSink out) {
    List<ArrayValue.Dimension> dimensions = ArrayValue.shape(data, start + length);
    if (dimensions.stream().anyMatch(dimension -> dimension.lower() != 1)) {
      dimensions.forEach(
          dimension -> out.put("[" + dimension.lower() + ":" + dimension.upper() + "]"));
      out.put('=');
    }
    VectorBuilder elements = VectorBuilder.of(element.type());
    for (int at = start; data[at] != Items.END; at = Items.next(data, at)) {
      Items.addTo(elements, data, at);
    }
    if (dimensions.isEmpty()) {
      out.put("{}");
    } else {
      put(elements.build(), 0, dimensions, new ByteSink(), out);
    }
  }

  /** Writes a subarray, and gives the index of the element after it. */
  private int put(
      FlatVector elements,
      int first,
      List<ArrayValue.Dimension> dimensions,
      ByteSink text,
      ByteSink out) {
    int next = first;
    for (int i = 0; i < dimensions.getFirst().length(); i++) {
      out.put(i == 0 ? '{' : ',');
      if (dimensions.size() > 1) {
        next = put(elements, next, dimensions.subList(1, dimensions.size()), text, out);
      } else if (elements.isNull(next++)) {
        out.put("NULL");
      } else {
        text.truncate(0);
        element.format(elements, next - 1, text);
        Quoting.put(text, "{},", ArrayParser.spellsNull(text), false, out);
      }
    }
    out.put('}');
    return next;
  }
}
