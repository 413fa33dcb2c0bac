package dev.gannet.functions.aggregate;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.json.JsonTests;
import dev.gannet.functions.json.JsonWriter;
import java.util.List;

/**
 * The aggregates that make a JSON array or object. Each row is collected after its separator, and
 * the session's time zone follows the function's own arguments.
 */
final class JsonCollector extends Collector {
  static final List<SqlType> STATE = List.of(SqlType.BYTEA);

  /**
   * Which aggregate it is.
   *
   * @param strict whether rows with a NULL value are left out
   * @param unique whether a repeated key is an error
   */
  record Kind(boolean jsonb, boolean object, boolean strict, boolean unique) {}

  private static final String SEPARATOR = ", ";

  /** Follows the separator before an element that is an array or a row. */
  private static final String NEW_LINE = "\n ";

  private final Kind kind;
  private final List<SqlType> types;
  private List<JsonWriter> writers = List.of();

  JsonCollector(Kind kind, List<SqlType> types) {
    this.kind = kind;
    this.types = types;
  }

  @Override
  void addRow(int group, FlatVector[] arguments, int row) {
    int value = kind.object() ? 1 : 0;
    if (writers.isEmpty()) {
      Zone zone = Zone.written(String.valueOf(arguments[value + 1].get(row)));
      writers =
          types.subList(0, value + 1).stream()
              .map(type -> JsonWriter.of(type, zone, false))
              .toList();
    }
    ByteSink out = sink(group);
    int start = out.size();
    out.put(SEPARATOR);
    if (kind.object()) {
      if (kind.jsonb() && arguments[0].isNull(row)) {
        throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "field name must not be null");
      }
      writers.getFirst().writeKey(arguments[0].get(row), out);
      out.put(" : ");
    } else if (!arguments[0].isNull(row)
        && (types.getFirst().isArray() || types.getFirst().kind() == TypeKind.ROW)) {
      out.put(NEW_LINE);
    }
    writers.getLast().write(arguments[value], row, out);
    if (kind.strict() && arguments[value].isNull(row)) {
      out.truncate(start);
    }
  }

  @Override
  void mergeRow(int group, FlatVector[] state, int row) {
    append(state[0], row, sink(group));
  }

  @Override
  void finish(int group, ByteSink from, ByteSink to) {
    int skipped = Math.min(from.size(), SEPARATOR.length());
    skipped += skipped < from.size() && from.array()[skipped] == '\n' ? NEW_LINE.length() : 0;
    int start = to.size();
    to.put(kind.object() ? "{ " : "[");
    to.put(from.array(), skipped, from.size() - skipped);
    to.put(kind.object() ? " }" : "]");
    if (kind.unique()) {
      JsonTests.requireUniqueKeys(Bytes.copyOf(to.array(), start, to.size() - start));
    }
    if (kind.jsonb()) {
      JsonWriter.normalize(start, to);
    }
  }
}
