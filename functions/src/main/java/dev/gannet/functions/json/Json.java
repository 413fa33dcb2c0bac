package dev.gannet.functions.json;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Encoded;
import dev.gannet.core.vector.ByteSink;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A jsonb value as a tree. It is written in the one spelling that jsonb is held and shown in. */
public sealed interface Json extends Encoded {
  /** The order of jsonb's keys: shorter first, then by their bytes. */
  Comparator<String> KEY_ORDER = JsonStrings::compareKeys;

  /** JSON's null. */
  record Null() implements Json {}

  /** A boolean. */
  record Bool(boolean value) implements Json {}

  /** A number, whose scale is shown. */
  record Decimal(BigDecimal value) implements Json {}

  /** A string. */
  record Text(String value) implements Json {}

  /** An array. */
  record Array(List<Json> elements) implements Json {}

  /** An object, in {@link #KEY_ORDER}. */
  record Members(NavigableMap<String, Json> members) implements Json {
    public Members() {
      this(new TreeMap<>(KEY_ORDER));
    }
  }

  static Json read(byte[] data, int start, int length) {
    return JsonParser.parse(data, start, length);
  }

  static Json read(Bytes text) {
    return JsonParser.parse(text.array(), 0, text.length());
  }

  default boolean isScalar() {
    return !(this instanceof Array || this instanceof Members);
  }

  /** What {@code jsonb_typeof} calls it. */
  default String typeName() {
    return switch (this) {
      case Null _ -> "null";
      case Bool _ -> "boolean";
      case Decimal _ -> "number";
      case Text _ -> "string";
      case Array _ -> "array";
      case Members _ -> "object";
    };
  }

  @Override
  default void write(ByteSink out) {
    write(-1, 0, out);
  }

  /** Writes it with so many spaces for each level, each item on a line; on one line if negative. */
  default void write(int indent, int depth, ByteSink out) {
    JsonParser.checkDepth(depth);
    switch (this) {
      case Null _ -> out.put("null");
      case Bool(boolean truth) -> out.put(Boolean.toString(truth));
      case Decimal(BigDecimal number) -> out.put(number.toPlainString());
      case Text(String text) -> JsonStrings.quote(text, out);
      case Array(List<Json> elements) -> {
        out.put('[');
        for (int i = 0; i < elements.size(); i++) {
          separate(i == 0, indent, depth + 1, out);
          elements.get(i).write(indent, depth + 1, out);
        }
        separate(true, indent, depth, out);
        out.put(']');
      }
      case Members(NavigableMap<String, Json> members) -> {
        out.put('{');
        int first = out.size();
        members.forEach(
            (key, value) -> {
              separate(out.size() == first, indent, depth + 1, out);
              JsonStrings.quote(key, out);
              out.put(": ");
              value.write(indent, depth + 1, out);
            });
        separate(true, indent, depth, out);
        out.put('}');
      }
    }
  }

  private static void separate(boolean first, int indent, int depth, ByteSink out) {
    if (!first) {
      out.put(indent < 0 ? ", " : ",");
    }
    if (indent >= 0) {
      out.put("\n" + " ".repeat(indent * depth));
    }
  }
}
