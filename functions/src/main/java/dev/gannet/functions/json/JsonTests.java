package dev.gannet.functions.json;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import java.util.HashSet;
import java.util.Set;

/** {@code IS JSON}, and {@code WITH UNIQUE KEYS}. */
public final class JsonTests {
  private JsonTests() {}

  /** The sort is {@code value}, {@code scalar}, {@code array} or {@code object}. */
  static boolean isJson(byte[] data, int start, int length, String sort, boolean unique) {
    try {
      JsonParser.check(data, start, length);
    } catch (SqlError _) {
      return false;
    }
    String type = JsonText.typeOf(data, start, length);
    boolean fits =
        sort.equals("value")
            || sort.equals(type.equals("array") || type.equals("object") ? type : "scalar");
    return fits
        && (!unique
            || hasUniqueKeys(
                data, JsonText.skipSpace(data, start, start + length), start + length));
  }

  public static Bytes requireUniqueKeys(Bytes json) {
    if (!hasUniqueKeys(
        json.array(), JsonText.skipSpace(json.array(), 0, json.length()), json.length())) {
      throw SqlError.of(
          SqlState.DUPLICATE_JSON_OBJECT_KEY_VALUE, "duplicate JSON object key value");
    }
    return json;
  }

  private static boolean hasUniqueKeys(byte[] data, int value, int end) {
    boolean object = data[value] == '{';
    Set<String> keys = new HashSet<>();
    for (int at = object || data[value] == '[' ? JsonText.first(data, value, end) : JsonText.NONE;
        at != JsonText.NONE; ) {
      int item = object ? JsonText.next(data, at, end) : at;
      if ((object && !keys.add(JsonStrings.unquote(data, at, JsonText.endOf(data, at, end))))
          || !hasUniqueKeys(data, item, end)) {
        return false;
      }
      at = JsonText.next(data, item, end);
    }
    return true;
  }
}
