package dev.gannet.formats.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.datetime.Zone;

/** Turns one column's fields into values. */
final class ColumnParser {
  private final StoredColumn column;
  private final TextCodec codec;
  private final VectorBuilder values;
  private final byte[] nullString;
  private final boolean forceNull;
  private final boolean forceNotNull;

  ColumnParser(StoredColumn column, int position, TextFormat format) {
    this.column = column;
    codec = TextCodec.of(column.type(), Zone.named(format.timeZone()));
    values = VectorBuilder.of(column.type());
    nullString = format.nullString().getBytes(UTF_8);
    forceNull = format.forceNull().contains(position);
    forceNotNull = format.forceNotNull().contains(position);
  }

  /** The values of {@code rows} fields, {@code stride} apart. They last until the next call. */
  FlatVector parse(Fields fields, int first, int stride, int rows) {
    values.clear();
    values.reserve(rows);
    for (int row = 0, field = first; row < rows; row++, field += stride) {
      if (fields.isNull(field)) {
        if (forceNotNull) {
          codec.parse(nullString, 0, nullString.length, values);
        } else {
          values.addNull();
        }
      } else if (forceNull && fields.matches(field, nullString)) {
        values.addNull();
      } else {
        codec.parse(fields.data(field), fields.start(field), fields.length(field), values);
      }
    }
    return values.build();
  }

  /** The text that {@link #parse} takes a field to be, if it parses it. */
  Bytes textOf(Fields fields, int field) {
    return fields.isNull(field) ? Bytes.wrap(nullString) : fields.get(field);
  }

  /** Whether values that this parser made have a NULL that the column bars. */
  boolean violatesNotNull(Vector parsed) {
    return column.notNull() && parsed.mayHaveNulls();
  }

  String name() {
    return column.name();
  }

  Bytes show(Vector parsed) {
    Object value = parsed.get(0);
    return Bytes.of(value == null ? "null" : codec.format(value));
  }

  long retainedBytes() {
    return values.retainedBytes();
  }
}
