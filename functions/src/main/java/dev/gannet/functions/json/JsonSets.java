package dev.gannet.functions.json;

import static dev.gannet.core.type.TypeKind.ROW;
import static dev.gannet.core.type.TypeKind.TEXT;
import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.SetFunction;
import dev.gannet.functions.set.ListKernel;
import dev.gannet.functions.set.SetKernel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that turn JSON into rows, and into values of row types. */
final class JsonSets {
  private JsonSets() {}

  static void register(FunctionRegistry.Builder registry, TypeKind kind) {
    String prefix = kind.catalogName();
    for (TypeKind result : List.of(kind, TEXT)) {
      String suffix = result == TEXT ? "_text" : "";
      SetFunction.Column value = new SetFunction.Column("value", SqlType.of(result));
      declare(
          registry,
          Signature.of(prefix + "_array_elements" + suffix, kind),
          result,
          _ -> List.of(value),
          (_, _) -> new ListKernel(row -> items(row.bytes(0), false, result == TEXT)));
      declare(
          registry,
          Signature.of(prefix + "_each" + suffix, kind),
          ROW,
          _ -> List.of(new SetFunction.Column("key", SqlType.TEXT), value),
          (_, _) -> new ListKernel(row -> items(row.bytes(0), true, result == TEXT)));
    }
    registry.add(
        SetFunction.of(
            Signature.of(prefix + "_object_keys", kind),
            TEXT,
            (_, _) ->
                new ListKernel(
                    row -> {
                      List<@Nullable Object> items = items(row.bytes(0), true, false);
                      return IntStream.range(0, items.size() / 2)
                          .mapToObj(i -> requireNonNull(items.get(2 * i)))
                          .toList();
                    })));
    for (boolean many : List.of(false, true)) {
      registry.add(
          new SetFunction(
              Signature.of(prefix + "_to_record" + (many ? "set" : ""), kind),
              ROW,
              false,
              false,
              true,
              _ -> List.of(),
              (types, _) -> new ListKernel(new JsonRecords(types.getFirst(), many))));
    }
    registry.add(
        new SetFunction(
            Signature.of(prefix + "_populate_recordset", ROW, kind),
            ROW,
            false,
            false,
            true,
            types -> SetFunction.columnsOf(types.getFirst()),
            (types, _) -> new ListKernel(new JsonRecords(types.getFirst(), true))));
    registry
        .scalar(prefix + "_populate_record")
        .calledOnNull()
        .zoned()
        .rows(
            arguments -> {
              JsonReader reader = new JsonReader(arguments.getFirst().type(), Zone.of(arguments));
              return row -> row.isNull(1) ? row.get(0) : reader.row(row.bytes(1), row.get(0));
            },
            ROW,
            ROW,
            kind);
  }

  private static void declare(
      FunctionRegistry.Builder registry,
      Signature signature,
      TypeKind result,
      Function<List<SqlType>, List<SetFunction.Column>> columns,
      SetKernel.Factory kernel) {
    registry.add(new SetFunction(signature, result, false, true, false, columns, kernel));
  }

  /** An array's elements, or an object's keys and values in turn. */
  static List<@Nullable Object> items(Bytes json, boolean object, boolean asText) {
    byte[] data = json.array();
    int start = JsonText.skipSpace(data, 0, data.length);
    if (data[start] != (object ? '{' : '[')) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "cannot extract %s from %s",
          object ? "keys" : "elements",
          data[start] == '[' ? "an array" : data[start] == '{' ? "an object" : "a scalar");
    }
    List<@Nullable Object> items = new ArrayList<>();
    for (int at = JsonText.first(data, start, data.length);
        at != JsonText.NONE;
        at = JsonText.next(data, at, data.length)) {
      ByteSink item = new ByteSink();
      boolean present =
          (asText || (object && items.size() % 2 == 0))
              ? JsonText.putAsText(data, at, data.length, item)
              : JsonText.put(data, at, data.length, item);
      items.add(present ? Bytes.wrap(item.toArray()) : null);
    }
    return items;
  }
}
