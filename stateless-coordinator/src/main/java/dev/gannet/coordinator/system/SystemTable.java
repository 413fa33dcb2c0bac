package dev.gannet.coordinator.system;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.session.Session;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A read-only table with one row for each of some objects.
 *
 * <p>A column gives null or an empty {@code Optional} for NULL, and otherwise a value that {@link
 * SystemValues} knows.
 *
 * @param oid PostgreSQL's own for its catalogs, and from 13,000 for the others
 * @param objects runs on the session's thread, at most once for a statement, and may block
 */
public record SystemTable<T>(
    int oid,
    SystemSchema schema,
    String name,
    BiFunction<Session, Namespace, List<T>> objects,
    List<Column<T>> columns) {

  /** How to get one value of an object's row. */
  public record Column<T>(String name, SqlType type, Function<T, @Nullable Object> value) {}

  /** A table that has no columns yet. */
  public static <T> SystemTable<T> of(
      int oid, SystemSchema schema, String name, Function<Session, List<T>> objects) {
    return new SystemTable<>(oid, schema, name, (session, _) -> objects.apply(session), List.of());
  }

  /** A table, as yet without columns, of what is in the catalog. */
  public static <T> SystemTable<T> over(
      int oid, SystemSchema schema, String name, Function<Namespace, List<T>> objects) {
    return new SystemTable<>(
        oid, schema, name, (_, namespace) -> objects.apply(namespace), List.of());
  }

  /** This table with more columns, which have one value in every row. */
  public SystemTable<T> constant(SqlType type, @Nullable Object value, String... names) {
    SystemTable<T> table = this;
    for (String column : names) {
      table = table.column(column, type, _ -> value);
    }
    return table;
  }

  /** This table with one more column. */
  public SystemTable<T> column(String column, SqlType type, Function<T, @Nullable Object> value) {
    return new SystemTable<>(
        oid,
        schema,
        name,
        objects,
        Stream.concat(columns.stream(), Stream.of(new Column<>(column, type, value))).toList());
  }

  /** Whether a table's OID is a system table's. */
  public static boolean isSystem(int oid) {
    return oid < CatalogObject.FIRST_OID;
  }

  /** The table as the binder sees it. */
  Table definition() {
    List<StoredColumn> stored = new ArrayList<>();
    columns.forEach(
        column ->
            stored.add(new StoredColumn(stored.size() + 1, column.name(), column.type(), false)));
    return Table.of(oid, schema.oid(), name, CatalogObject.SUPERUSER, stored, 0);
  }
}
