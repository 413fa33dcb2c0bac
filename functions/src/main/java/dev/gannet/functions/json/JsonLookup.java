package dev.gannet.functions.json;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Items;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.Loop;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operators that take a part of a json or jsonb value, as JSON or as text, without parsing the
 * rest.
 */
final class JsonLookup {
  private JsonLookup() {}

  /**
   * The kernel of {@code ->} or {@code #>}, by its second argument's type, or of their forms that
   * give text.
   */
  static Kernel kernel(List<Expr> expressions, SqlType result) {
    boolean jsonb = expressions.getFirst().type().kind() == TypeKind.JSONB;
    boolean asText = result.kind() == TypeKind.TEXT;
    boolean byPath = expressions.get(1).type().isArray();
    BytesVectorBuilder out = new BytesVectorBuilder();
    return (arguments, rows, scratch) -> {
      BytesVector documents = (BytesVector) arguments[0].flatten(scratch);
      FlatVector[] steps = new FlatVector[arguments.length - 1];
      Arrays.setAll(steps, i -> arguments[i + 1].flatten(scratch));
      byte[] data = documents.data();
      out.clear();
      for (int row = 0; row < rows; row++) {
        int end = documents.starts()[row] + documents.lengths()[row];
        int at =
            documents.isNull(row)
                ? JsonText.NONE
                : JsonText.skipSpace(data, documents.starts()[row], end);
        for (int i = 0; i < steps.length && at != JsonText.NONE; i++) {
          at =
              steps[i].isNull(row)
                  ? JsonText.NONE
                  : byPath
                      ? follow(data, at, end, (BytesVector) steps[i], row, jsonb)
                      : step(data, at, end, steps[i], row, jsonb);
        }
        Loop.close(
            out,
            asText
                ? JsonText.putAsText(data, at, end, out.buffer())
                : JsonText.put(data, at, end, out.buffer()));
      }
      return out.build();
    };
  }

  private static int step(
      byte[] data, int value, int end, FlatVector steps, int row, boolean jsonb) {
    if (steps instanceof BytesVector keys) {
      return JsonText.member(
          data, value, end, keys.data(), keys.starts()[row], keys.lengths()[row], jsonb);
    }
    long index = ((LongVector) steps).values()[row];
    // A jsonb scalar is an array of itself to this operator.
    boolean itself =
        jsonb && data[value] != '[' && data[value] != '{' && (index == 0 || index == -1);
    return itself ? value : JsonText.element(data, value, end, index);
  }

  private static int follow(
      byte[] data, int value, int end, BytesVector paths, int row, boolean jsonb) {
    byte[] path = paths.data();
    int at = value;
    for (int item = paths.starts()[row];
        path[item] != Items.END && at != JsonText.NONE;
        item = Items.next(path, item)) {
      if (!(Items.get(path, item) instanceof Bytes key)) {
        return JsonText.NONE;
      }
      Integer index = data[at] == '[' ? index(key.toString()) : null;
      at =
          index != null
              ? JsonText.element(data, at, end, index)
              : JsonText.member(data, at, end, key.array(), 0, key.length(), jsonb);
    }
    return at;
  }

  /** The integer that a step of a path spells, if any. */
  static @Nullable Integer index(String step) {
    try {
      return step.chars().allMatch(c -> c < 0x80) ? Integer.valueOf(step.stripLeading()) : null;
    } catch (NumberFormatException _) {
      return null;
    }
  }

  static int arrayLength(byte[] data, int start, int length) {
    int value = JsonText.skipSpace(data, start, start + length);
    if (data[value] != '[') {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "cannot get array length of a %s",
          data[value] == '{' ? "non-array" : "scalar");
    }
    return JsonText.count(data, value, start + length);
  }

  /** Whether some text is a key of a jsonb object, a string in an array, or the value itself. */
  static boolean has(byte[] data, int start, int length, byte[] key, int keyStart, int keyLength) {
    int end = start + length;
    if (data[start] == '{') {
      return JsonText.member(data, start, end, key, keyStart, keyLength, true) != JsonText.NONE;
    } else if (data[start] != '[') {
      return data[start] == '"' && JsonText.spells(data, start, key, keyStart, keyLength);
    }
    for (int at = JsonText.first(data, start, end);
        at != JsonText.NONE;
        at = JsonText.next(data, at, end)) {
      if (data[at] == '"' && JsonText.spells(data, at, key, keyStart, keyLength)) {
        return true;
      }
    }
    return false;
  }

  static boolean hasAny(byte[] data, int start, int length, ArrayValue keys) {
    return keys.elements().stream()
        .anyMatch(
            each ->
                each instanceof Bytes key
                    && has(data, start, length, key.array(), 0, key.length()));
  }

  static boolean hasAll(byte[] data, int start, int length, ArrayValue keys) {
    return keys.elements().stream()
        .allMatch(
            each ->
                !(each instanceof Bytes key)
                    || has(data, start, length, key.array(), 0, key.length()));
  }

  /** Writes JSON without the members that are null, and without spaces. */
  static void stripNulls(byte[] data, int start, int length, boolean inArrays, ByteSink out) {
    strip(data, JsonText.skipSpace(data, start, start + length), start + length, inArrays, out);
  }

  static void stripBinaryNulls(byte[] data, int start, int length, boolean inArrays, ByteSink out) {
    int first = out.size();
    stripNulls(data, start, length, inArrays, out);
    JsonWriter.normalize(first, out);
  }

  private static void strip(byte[] data, int value, int end, boolean inArrays, ByteSink out) {
    boolean object = data[value] == '{';
    if (data[value] == '"') {
      JsonStrings.quote(JsonStrings.unquote(data, value, JsonText.endOf(data, value, end)), out);
      return;
    } else if (!object && data[value] != '[') {
      JsonText.put(data, value, end, out);
      return;
    }
    out.put(data[value]);
    int first = out.size();
    for (int at = JsonText.first(data, value, end); at != JsonText.NONE; ) {
      int item = object ? JsonText.next(data, at, end) : at;
      if (data[item] != 'n' || !(object || inArrays)) {
        out.put(out.size() == first ? "" : ",");
        if (object) {
          strip(data, at, end, inArrays, out);
          out.put(':');
        }
        strip(data, item, end, inArrays, out);
      }
      at = JsonText.next(data, item, end);
    }
    out.put(object ? '}' : ']');
  }
}
