package dev.gannet.functions.json;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.kernel.RowKernel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that make JSON from SQL values. Each call ends with the session's time zone. */
final class JsonBuilders {
  private final List<JsonWriter> writers;
  private final boolean jsonb;

  JsonBuilders(List<Expr> arguments, boolean jsonb) {
    Zone zone = Zone.of(arguments);
    this.writers =
        arguments.subList(0, arguments.size() - 1).stream()
            .map(argument -> JsonWriter.of(argument.type(), zone, false))
            .toList();
    this.jsonb = jsonb;
  }

  Bytes value(RowKernel.Row row) {
    ByteSink out = new ByteSink();
    writers.getFirst().write(row.get(0), out);
    return finish(out, jsonb);
  }

  /** {@code row_to_json} and {@code array_to_json}, whose second argument asks for line feeds. */
  static RowKernel.Body lines(List<Expr> arguments) {
    JsonWriter plain = JsonWriter.of(arguments.getFirst().type(), Zone.of(arguments), false);
    JsonWriter pretty = JsonWriter.pretty(arguments.getFirst().type(), Zone.of(arguments));
    return row -> {
      ByteSink out = new ByteSink();
      (row.truth(1) ? pretty : plain).write(row.get(0), out);
      return finish(out, false);
    };
  }

  Bytes array(RowKernel.Row row) {
    return array(row, 0, false);
  }

  /** {@code JSON_ARRAY}, whose first argument says whether to leave NULLs out. */
  Bytes standardArray(RowKernel.Row row) {
    return array(row, 1, row.truth(0));
  }

  private Bytes array(RowKernel.Row row, int first, boolean skipsNulls) {
    ByteSink out = new ByteSink();
    out.put('[');
    for (int i = first; i < writers.size(); i++) {
      if (!skipsNulls || !row.isNull(i)) {
        out.put(out.size() == 1 ? "" : ", ");
        writers.get(i).write(row.get(i), out);
      }
    }
    out.put(']');
    return finish(out, jsonb);
  }

  Bytes object(RowKernel.Row row) {
    return object(row, 0, false);
  }

  /**
   * {@code JSON_OBJECT}, whose first arguments say whether to leave NULLs out and to refuse a
   * repeated key.
   */
  Bytes standardObject(RowKernel.Row row) {
    Bytes object = object(row, 2, row.truth(0));
    if (row.truth(1)) {
      JsonTests.requireUniqueKeys(object(row, 2, false));
    }
    return object;
  }

  private Bytes object(RowKernel.Row row, int first, boolean skipsNulls) {
    if (writers.size() % 2 != 0) {
      throw SqlError.of(
              SqlState.INVALID_PARAMETER_VALUE, "argument list must have even number of elements")
          .hint("The arguments must consist of alternating keys and values.");
    }
    ByteSink out = new ByteSink();
    out.put('{');
    for (int i = first; i < writers.size(); i += 2) {
      if (jsonb && row.isNull(i)) {
        throw SqlError.of(
            SqlState.INVALID_PARAMETER_VALUE, "argument %d: key must not be null", i + 1);
      } else if (!skipsNulls || !row.isNull(i + 1)) {
        out.put(out.size() == 1 ? "" : ", ");
        writers.get(i).writeKey(row.get(i), out);
        out.put(" : ");
        writers.get(i + 1).write(row.get(i + 1), out);
      }
    }
    out.put('}');
    return finish(out, jsonb);
  }

  /** An object from an array of keys and values in turn, or from an array of each. */
  static Bytes ofArrays(RowKernel.Row row, boolean jsonb) {
    List<@Nullable Object> pairs =
        row.size() == 1 ? pairs(row.array(0)) : pairs(row.array(0), row.array(1));
    JsonWriter text = JsonWriter.of(SqlType.TEXT, Zone.UTC, false);
    ByteSink out = new ByteSink();
    out.put('{');
    for (int i = 0; i < pairs.size(); i += 2) {
      out.put(i == 0 ? "" : ", ");
      text.writeKey(pairs.get(i), out);
      out.put(" : ");
      text.write(pairs.get(i + 1), out);
    }
    out.put('}');
    return finish(out, jsonb);
  }

  private static List<@Nullable Object> pairs(ArrayValue both) {
    int rank = both.dimensions().size();
    requireShape(rank <= 2, "wrong number of array subscripts");
    requireShape(
        rank < 2 || both.dimensions().getLast().length() == 2, "array must have two columns");
    requireShape(both.elements().size() % 2 == 0, "array must have even number of elements");
    return both.elements();
  }

  private static List<@Nullable Object> pairs(ArrayValue keys, ArrayValue values) {
    requireShape(
        keys.dimensions().size() <= 1 && keys.dimensions().size() == values.dimensions().size(),
        "wrong number of array subscripts");
    requireShape(keys.elements().size() == values.elements().size(), "mismatched array dimensions");
    List<@Nullable Object> pairs = new ArrayList<>();
    for (int i = 0; i < keys.elements().size(); i++) {
      pairs.add(keys.elements().get(i));
      pairs.add(values.elements().get(i));
    }
    return pairs;
  }

  private static void requireShape(boolean fits, String problem) {
    if (!fits) {
      throw SqlError.of(SqlState.ARRAY_SUBSCRIPT_ERROR, "%s", problem);
    }
  }

  private static Bytes finish(ByteSink out, boolean jsonb) {
    if (jsonb) {
      JsonWriter.normalize(0, out);
    }
    return Bytes.wrap(out.toArray());
  }
}
