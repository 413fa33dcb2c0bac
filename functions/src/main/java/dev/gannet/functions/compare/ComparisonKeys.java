package dev.gannet.functions.compare;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Items;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.RowValue;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.codec.Utf8;
import dev.gannet.functions.json.Json;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into bytes that are equal, and ordered, exactly as the values are. Sorting, grouping
 * and comparing take the keys of any type that {@link SqlType#needsKey}.
 */
public final class ComparisonKeys {
  /** The first bytes of a numeric's key, in ascending order. */
  private static final int MINUS_INFINITY = 1;

  private static final int ZERO = 3;
  private static final int INFINITY = 5;
  private static final int NAN = 6;

  /** Writes the key of a value that is not NULL. */
  private interface Writer {
    void put(Object value, ByteSink out);
  }

  private ComparisonKeys() {}

  /** The keys of some values, which are the values themselves if their type needs none. */
  public static BytesVector of(BytesVector values, SqlType type, Scratch scratch) {
    if (!type.needsKey()) {
      return values;
    } else if (type.holdsPadding()) {
      return values.withoutPadding(scratch);
    }
    Writer writer = writer(type);
    BytesVectorBuilder keys = new BytesVectorBuilder();
    for (int i = 0; i < values.size(); i++) {
      Bytes value = values.get(i);
      if (value == null) {
        keys.addNull();
      } else {
        writer.put(value, keys.buffer());
        keys.closeValue();
      }
    }
    return keys.build();
  }

  /** The same, for a vector of any form and type. */
  public static Vector comparable(Vector values, SqlType type, Scratch scratch) {
    return type.needsKey() ? of((BytesVector) values.flatten(scratch), type, scratch) : values;
  }

  /**
   * Gives single values of any type, and NULL, keys that can be hashed and sorted. NULL is last.
   */
  public static Function<@Nullable Object, Bytes> ofValues(SqlType type) {
    Writer writer = writer(type);
    return value -> {
      ByteSink key = new ByteSink();
      putNullable(writer, value, key);
      return Bytes.wrap(key.toArray());
    };
  }

  /** No key is the start of another, so keys can follow each other. */
  private static Writer writer(SqlType type) {
    return switch (type.kind()) {
      case FLOAT4, FLOAT8 -> (value, out) -> Items.put((Double) value + 0.0, out);
      case NUMERIC -> (value, out) -> putNumeric((Numeric) value, out);
      case INTERVAL -> (value, out) -> putInterval((Interval) value, out);
      case BPCHAR ->
          (value, out) -> {
            byte[] text = ((Bytes) value).array();
            Items.putBytes(text, 0, Utf8.unpaddedLength(text, 0, text.length), out);
          };
      case ENUM -> ranks(type);
      case JSONB -> (value, out) -> putDocument(Json.read((Bytes) value), out);
      case ARRAY -> array(writer(type.element()));
      case ROW -> row(type.fields().types().stream().map(ComparisonKeys::writer).toList());
      case JSON, JSONPATH ->
          (_, _) -> {
            throw SqlError.of(
                SqlState.UNDEFINED_FUNCTION,
                "could not identify an equality operator for type %s",
                type);
          };
      default -> Items::put;
    };
  }

  private static void putNullable(Writer writer, @Nullable Object value, ByteSink out) {
    out.put(value == null ? 2 : 1);
    if (value != null) {
      writer.put(value, out);
    }
  }

  private static Writer ranks(SqlType type) {
    Map<Bytes, Long> ranks = new HashMap<>();
    type.labels().forEach(label -> ranks.put(Bytes.of(label), (long) ranks.size()));
    return (value, out) -> Items.putLong(requireNonNull(ranks.get((Bytes) value)), out);
  }

  private static Writer array(Writer element) {
    return (value, out) -> {
      ArrayValue array = ArrayValue.read((Bytes) value);
      array.elements().forEach(each -> putNullable(element, each, out));
      ArrayValue.finish(array.dimensions(), out);
    };
  }

  private static Writer row(List<Writer> fields) {
    return (value, out) -> {
      List<@Nullable Object> values = RowValue.read((Bytes) value).fields();
      for (int i = 0; i < fields.size(); i++) {
        putNullable(fields.get(i), values.get(i), out);
      }
    };
  }

  private static void putInterval(Interval span, ByteSink out) {
    Items.putLong(Interval.wholeDays(span.months(), span.days(), span.micros()), out);
    Items.putLong(Interval.microsOfDay(span.micros()), out);
  }

  /** The sign, then the exponent and the digits, which are inverted for a negative number. */
  private static void putNumeric(Numeric number, ByteSink out) {
    int sign = number.decimal().signum();
    out.put(
        switch (number.kind()) {
          case MINUS_INFINITY -> MINUS_INFINITY;
          case FINITE -> ZERO + sign;
          case INFINITY -> INFINITY;
          case NAN -> NAN;
        });
    if (sign != 0) {
      int start = out.size();
      String digits = number.decimal().unscaledValue().abs().toString();
      int significant = digits.length();
      while (digits.charAt(significant - 1) == '0') {
        significant--;
      }
      Items.putLong((long) digits.length() - number.decimal().scale(), out);
      out.put(digits.substring(0, significant));
      out.put(0);
      for (int i = start; sign < 0 && i < out.size(); i++) {
        out.array()[i] = (byte) ~out.array()[i];
      }
    }
  }

  /** As in PostgreSQL, an empty array at the top comes before every scalar. */
  private static void putDocument(Json document, ByteSink out) {
    if (document instanceof Json.Array(List<Json> elements) && elements.isEmpty()) {
      out.put(0);
    } else {
      putJson(document, out);
    }
  }

  private static void putJson(Json value, ByteSink out) {
    switch (value) {
      case Json.Null _ -> out.put(1);
      case Json.Text(String text) -> {
        out.put(2);
        Items.put(Bytes.of(text), out);
      }
      case Json.Decimal(BigDecimal number) -> {
        out.put(3);
        putNumeric(Numeric.of(number), out);
      }
      case Json.Bool(boolean truth) -> out.put(truth ? 5 : 4);
      case Json.Array(List<Json> elements) -> {
        out.put(6);
        Items.putLong(elements.size(), out);
        elements.forEach(element -> putJson(element, out));
      }
      case Json.Members(NavigableMap<String, Json> members) -> {
        out.put(7);
        Items.putLong(members.size(), out);
        members.forEach(
            (key, member) -> {
              Items.put(Bytes.of(key), out);
              putJson(member, out);
            });
      }
    }
  }
}
