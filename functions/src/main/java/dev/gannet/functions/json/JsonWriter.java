package dev.gannet.functions.json;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.RowValue;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.text.Strings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes SQL values of one type as JSON, for one thread. */
public final class JsonWriter {
  private final SqlType type;
  private final boolean jsonb;
  private final TextCodec codec;
  private final List<JsonWriter> parts;

  /** What stands between the outermost elements or fields. */
  private final String separator;

  private JsonWriter(SqlType type, Zone zone, boolean jsonb, String separator) {
    this.type = type;
    this.jsonb = jsonb;
    this.separator = separator;
    codec = TextCodec.of(type, zone);
    List<SqlType> partTypes =
        type.isArray()
            ? List.of(type.element())
            : type.kind() == TypeKind.ROW ? type.fields().types() : List.of();
    parts = partTypes.stream().map(part -> of(part, zone, false)).toList();
  }

  /** A writer of what {@code to_json} gives, or {@code to_jsonb}. */
  public static JsonWriter of(SqlType type, Zone zone, boolean jsonb) {
    return new JsonWriter(type, zone, jsonb, ",");
  }

  static JsonWriter pretty(SqlType type, Zone zone) {
    return new JsonWriter(type, zone, false, ",\n ");
  }

  /** Writes one row of a vector; NULL is JSON's null. */
  public void write(FlatVector values, int row, ByteSink out) {
    write(values.get(row), out);
  }

  /** Writes a value of the class that its representation names, or NULL. */
  public void write(@Nullable Object value, ByteSink out) {
    int start = out.size();
    put(value, out);
    Strings.checkSize(out.size() - start);
    if (jsonb && type.kind() != TypeKind.JSONB) {
      normalize(start, out);
    }
  }

  /** Turns the JSON text at the end of some output into that of jsonb. */
  public static void normalize(int start, ByteSink out) {
    Json tree = Json.read(out.array(), start, out.size() - start);
    out.truncate(start);
    tree.write(out);
  }

  /** Writes a value as the key of an object, which is always a string. */
  public void writeKey(@Nullable Object value, ByteSink out) {
    if (value == null) {
      throw SqlError.of(SqlState.NULL_VALUE_NOT_ALLOWED, "null value not allowed for object key");
    } else if (type.isArray()
        || type.kind() == TypeKind.ROW
        || type.kind() == TypeKind.JSON
        || type.kind() == TypeKind.JSONB) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "key value must be scalar, not array, composite, or json");
    }
    JsonStrings.quote(text(value), out);
  }

  private void put(@Nullable Object value, ByteSink out) {
    if (value == null) {
      out.put("null");
      return;
    }
    switch (type.kind()) {
      case JSON, JSONB -> out.put(((Bytes) value).array());
      case ARRAY, INT2VECTOR, OIDVECTOR -> {
        ArrayValue array = ArrayValue.read((Bytes) value);
        putArray(array.elements(), array.dimensions(), separator, out);
      }
      case ROW -> putRow(RowValue.read((Bytes) value), out);
      case BOOL -> out.put(text(value));
      case INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC -> {
        String number = text(value);
        out.put(
            Character.isDigit(number.charAt(number.length() - 1)) ? number : '"' + number + '"');
      }
      default -> JsonStrings.quote(text(value), out);
    }
  }

  /** Timestamps are spelled as XML Schema has them. */
  private String text(Object value) {
    return switch (type.kind()) {
      case BOOL -> Boolean.toString((Long) value != 0);
      case TIMESTAMP -> codec.format(value).replaceFirst(" ", "T");
      case TIMESTAMPTZ ->
          codec.format(value).replaceFirst(" ", "T").replaceFirst("([+-]\\d\\d)( BC)?$", "$1:00$2");
      default -> codec.format(value);
    };
  }

  private void putArray(
      List<@Nullable Object> elements,
      List<ArrayValue.Dimension> dimensions,
      String between,
      ByteSink out) {
    int count = dimensions.isEmpty() ? 0 : dimensions.getFirst().length();
    out.put('[');
    for (int i = 0; i < count; i++) {
      int size = elements.size() / count;
      out.put(i == 0 ? "" : between);
      if (dimensions.size() == 1) {
        parts.getFirst().put(elements.get(i), out);
      } else {
        putArray(
            elements.subList(i * size, (i + 1) * size),
            dimensions.subList(1, dimensions.size()),
            ",",
            out);
      }
    }
    out.put(']');
  }

  private void putRow(RowValue row, ByteSink out) {
    out.put('{');
    for (int i = 0; i < parts.size(); i++) {
      out.put(i == 0 ? "" : separator);
      JsonStrings.quote(type.fields().names().get(i), out);
      out.put(':');
      parts.get(i).put(row.fields().get(i), out);
    }
    out.put('}');
  }
}
