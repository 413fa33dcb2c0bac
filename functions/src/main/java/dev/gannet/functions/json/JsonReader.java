package dev.gannet.functions.json;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.RowValue;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.array.ArrayEdits;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.datetime.Zone;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns JSON into SQL values of one type: arrays and rows part by part, the rest through their
 * text.
 */
public final class JsonReader {
  private final SqlType type;
  private final TextCodec codec;
  private final List<JsonReader> parts;

  public JsonReader(SqlType type, Zone zone) {
    this.type = type;
    codec = TextCodec.of(type, zone);
    List<SqlType> partTypes =
        type.isArray()
            ? List.of(type.element())
            : type.kind() == TypeKind.ROW ? type.fields().types() : List.of();
    parts = partTypes.stream().map(part -> new JsonReader(part, zone)).toList();
  }

  /** The value of some JSON that has no space around it. JSON's null is NULL. */
  public @Nullable Object value(Bytes json) {
    byte first = json.array()[0];
    if (first == 'n') {
      return null;
    } else if (first == '"' && type.kind() != TypeKind.JSON && type.kind() != TypeKind.JSONB) {
      return codec.parse(JsonStrings.unquote(json.array(), 0, json.length()));
    } else if (type.kind() == TypeKind.ARRAY) {
      return array(json).toBytes();
    }
    return type.kind() == TypeKind.ROW ? row(json, null).toBytes() : codec.parse(json.toString());
  }

  /**
   * A row from an object. A field that has no key keeps its value in a base row, if there is one.
   */
  RowValue row(Bytes json, @Nullable Object base) {
    List<@Nullable Object> items = JsonSets.items(json, true, false);
    Map<String, Bytes> members = new HashMap<>();
    for (int i = 0; i < items.size(); i += 2) {
      members.put(String.valueOf(items.get(i)), (Bytes) requireNonNull(items.get(i + 1)));
    }
    List<@Nullable Object> fields =
        new ArrayList<>(
            base instanceof Bytes given
                ? RowValue.read(given).fields()
                : Collections.<@Nullable Object>nCopies(parts.size(), null));
    for (int i = 0; i < parts.size(); i++) {
      Bytes member = members.get(type.fields().names().get(i));
      if (member != null) {
        fields.set(i, parts.get(i).value(member));
      }
    }
    return new RowValue(fields);
  }

  private ArrayValue array(Bytes json) {
    if (json.array()[0] != '[') {
      throw SqlError.of(SqlState.INVALID_TEXT_REPRESENTATION, "expected JSON array");
    }
    List<Bytes> items =
        JsonSets.items(json, false, false).stream()
            .map(item -> (Bytes) requireNonNull(item))
            .toList();
    if (items.isEmpty() || items.getFirst().array()[0] != '[') {
      List<@Nullable Object> elements = new ArrayList<>();
      items.forEach(item -> elements.add(parts.getFirst().value(item)));
      return ArrayValue.of(elements);
    }
    List<ArrayValue> arrays = items.stream().map(this::array).toList();
    if (arrays.stream().map(ArrayValue::dimensions).distinct().count() > 1) {
      throw SqlError.of(SqlState.INVALID_TEXT_REPRESENTATION, "malformed JSON array")
          .detail("Multidimensional arrays must have sub-arrays with matching dimensions.");
    }
    return ArrayEdits.stack(arrays);
  }
}
