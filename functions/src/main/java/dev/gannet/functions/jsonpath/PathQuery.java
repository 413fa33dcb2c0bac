package dev.gannet.functions.jsonpath;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.json.Json;
import dev.gannet.functions.json.JsonReader;
import dev.gannet.functions.kernel.RowKernel;
import dev.gannet.functions.regex.Regex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One call that applies a path, for one thread. Its arguments start with the document, the path and
 * its variables.
 */
public final class PathQuery {
  /** What {@code JSON_VALUE} or {@code JSON_QUERY} makes of the items. */
  public enum Shape {
    SCALAR,
    ONE,
    UNQUOTED,
    WRAPPED,
    WRAPPED_IF_MANY
  }

  private final Map<PathNode.LikeRegex, Regex> regexes = new HashMap<>();
  private @Nullable Bytes source;
  private @Nullable JsonPath path;

  PathQuery() {}

  private JsonPath path(RowKernel.Row row) {
    Bytes text = row.bytes(1);
    if (path == null || !text.equals(source)) {
      path = JsonPath.read(text.array(), 0, text.length());
      source = text;
      regexes.clear();
    }
    return path;
  }

  /** Adds the items, and gives the error that stopped it, if that is one which may be hidden. */
  private @Nullable SqlError evaluate(RowKernel.Row row, List<Json> items) {
    Json variables = row.size() > 2 ? Json.read(row.bytes(2)) : new Json.Members();
    PathEvaluator evaluator =
        new PathEvaluator(path(row), Json.read(row.bytes(0)), variables, regexes);
    try {
      evaluator.evaluate(items);
      return null;
    } catch (SqlError error) {
      if (!PathEvaluator.isSuppressible(error)) {
        throw error;
      }
      return error;
    }
  }

  private static boolean isSilent(RowKernel.Row row) {
    return row.size() > 3 && row.truth(3);
  }

  List<Json> items(RowKernel.Row row) {
    return items(row, isSilent(row));
  }

  private List<Json> items(RowKernel.Row row, boolean silent) {
    List<Json> items = new ArrayList<>();
    SqlError error = evaluate(row, items);
    if (error != null && !silent) {
      throw error;
    }
    return items;
  }

  /** An operator has two arguments, and is silent. */
  @Nullable Boolean exists(RowKernel.Row row) {
    return exists(row, row.size() == 2 || isSilent(row));
  }

  private @Nullable Boolean exists(RowKernel.Row row, boolean silent) {
    List<Json> items = new ArrayList<>();
    SqlError error = evaluate(row, items);
    // In lax mode the first item settles it, whatever would come after.
    if (error == null || (!path(row).strict && !items.isEmpty())) {
      return !items.isEmpty();
    } else if (!silent) {
      throw error;
    }
    return null;
  }

  @Nullable Boolean match(RowKernel.Row row) {
    boolean silent = row.size() == 2 || isSilent(row);
    List<Json> items = items(row, silent);
    if (items.size() == 1 && items.getFirst() instanceof Json.Bool(boolean truth)) {
      return truth;
    } else if (!silent && !items.equals(List.of(new Json.Null()))) {
      throw SqlError.of(
          SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED, "single boolean result is expected");
    }
    return null;
  }

  @Nullable Boolean standardExists(RowKernel.Row row) {
    String onError = row.text(3);
    Boolean exists = exists(row, !onError.equals("error"));
    return (exists != null || onError.equals("unknown"))
        ? exists
        : Boolean.valueOf(onError.equals("true"));
  }

  /**
   * After the shape come, for no item and then for an error, whether to fail and the value to give
   * otherwise.
   */
  @Nullable Object standardQuery(RowKernel.Row row, JsonReader reader, TextCodec codec) {
    if (row.isNull(0) || row.isNull(1)) {
      return null;
    }
    List<Json> items = new ArrayList<>();
    SqlError error = evaluate(row, items);
    if (error == null && items.isEmpty()) {
      if (row.truth(4)) {
        throw SqlError.of(SqlState.NO_SQL_JSON_ITEM, "no SQL/JSON item found for specified path");
      }
      return row.get(5);
    }
    try {
      if (error == null) {
        return shaped(items, Shape.valueOf(row.text(3)), reader, codec);
      }
    } catch (SqlError unfit) {
      error = unfit;
    }
    if (row.truth(6)) {
      throw error;
    }
    return row.get(7);
  }

  private static @Nullable Object shaped(
      List<Json> items, Shape shape, JsonReader reader, TextCodec codec) {
    boolean wraps = shape == Shape.WRAPPED || (shape == Shape.WRAPPED_IF_MANY && items.size() > 1);
    if (items.size() > 1 && !wraps) {
      throw SqlError.of(
          SqlState.MORE_THAN_ONE_SQL_JSON_ITEM,
          "JSON path expression must return single item when no wrapper is requested");
    }
    Json item = wraps ? new Json.Array(items) : items.getFirst();
    TypeKind kind = codec.type().kind();
    boolean givesJson = kind == TypeKind.JSON || kind == TypeKind.JSONB;
    if (shape == Shape.SCALAR && !item.isScalar()) {
      throw SqlError.of(
          SqlState.SQL_JSON_SCALAR_REQUIRED,
          "JSON path expression in JSON_VALUE must return single scalar item");
    } else if (item instanceof Json.Text(String text)
        && (shape == Shape.UNQUOTED || (shape == Shape.SCALAR && !givesJson))) {
      return codec.parse(text);
    } else if (shape == Shape.SCALAR && item instanceof Json.Bool(boolean truth) && !givesJson) {
      return codec.parse(truth ? "t" : "f");
    }
    boolean keepsText = shape != Shape.SCALAR && (givesJson || item.isScalar());
    return keepsText ? codec.parse(item.toBytes().toString()) : reader.value(item.toBytes());
  }
}
