package dev.gannet.metadata.layout;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.View;
import dev.gannet.metadata.ViewDefinition;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Definitions as (kind, OID, parent, name, owner, what that kind adds). */
public final class CatalogCodec {
  private static final int DATABASE = 1;
  private static final int SCHEMA = 2;
  private static final int TABLE = 3;
  private static final int VIEW = 4;

  private CatalogCodec() {}

  public static Tuple encode(CatalogObject object) {
    return switch (object) {
      case Database _ -> head(DATABASE, object);
      case Schema _ -> head(SCHEMA, object);
      case Table table ->
          head(TABLE, object)
              .add(encodeColumns(table.columns(), table.defaults()))
              .add(table.lastColumnId())
              .add(table.schemaVersion())
              .add(table.storages());
      case View view ->
          head(VIEW, object)
              .add(encodeColumns(view.columns(), Map.of()))
              .add(view.definition().sql())
              .add(view.definition().searchPath())
              .add(
                  Tuple.fromStream(
                      new TreeMap<>(view.definition().dependencies())
                          .entrySet().stream()
                              .map(named -> Tuple.from(named.getKey(), named.getValue()))));
    };
  }

  private static Tuple head(int kind, CatalogObject object) {
    return Tuple.from(kind, object.oid(), object.parent(), object.name(), object.owner());
  }

  private static Tuple encodeColumns(List<StoredColumn> columns, Map<Integer, String> defaults) {
    return Tuple.fromStream(
        columns.stream()
            .map(
                column ->
                    Tuple.from(
                        column.id(),
                        column.name(),
                        column.type().kind().oid(),
                        column.type().modifier(),
                        column.notNull(),
                        defaults.get(column.id()))));
  }

  public static CatalogObject decode(Tuple tuple) {
    int oid = Tuples.integer(tuple, 1);
    int parent = Tuples.integer(tuple, 2);
    String name = tuple.getString(3);
    int owner = Tuples.integer(tuple, 4);
    return switch (Tuples.integer(tuple, 0)) {
      case DATABASE -> new Database(oid, name, owner);
      case SCHEMA -> new Schema(oid, parent, name, owner);
      case TABLE ->
          new Table(
              oid,
              parent,
              name,
              owner,
              decodeColumns(tuple.getNestedTuple(5)),
              decodeDefaults(tuple.getNestedTuple(5)),
              Tuples.integer(tuple, 6),
              Tuples.integer(tuple, 7),
              Tuples.numbers(tuple.getNestedTuple(8)).toList());
      case VIEW -> new View(oid, parent, name, owner, decodeDefinition(tuple));
      default -> throw Tuples.unknown("kind of object", tuple.get(0));
    };
  }

  private static ViewDefinition decodeDefinition(Tuple view) {
    return new ViewDefinition(
        view.getString(6),
        view.getNestedList(7).stream().map(String.class::cast).toList(),
        decodeColumns(view.getNestedTuple(5)),
        Tuples.records(view.getNestedTuple(8))
            .collect(
                Collectors.toMap(
                    named -> Tuples.integer(named, 0), named -> Tuples.integer(named, 1))));
  }

  private static List<StoredColumn> decodeColumns(Tuple columns) {
    return Tuples.records(columns).map(CatalogCodec::decodeColumn).toList();
  }

  private static StoredColumn decodeColumn(Tuple column) {
    TypeKind kind =
        TypeKind.ofOid(Tuples.integer(column, 2))
            .orElseThrow(() -> Tuples.unknown("type", column.get(2)));
    return new StoredColumn(
        Tuples.integer(column, 0),
        column.getString(1),
        new SqlType(kind, Tuples.integer(column, 3)),
        column.getBoolean(4));
  }

  private static Map<Integer, String> decodeDefaults(Tuple columns) {
    return Tuples.records(columns)
        .filter(column -> column.get(5) != null)
        .collect(
            Collectors.toMap(column -> Tuples.integer(column, 0), column -> column.getString(5)));
  }
}
