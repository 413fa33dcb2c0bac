package dev.gannet.metadata;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A relation that queries read. */
public sealed interface SchemaObject extends CatalogObject permits Table, View {
  int MAX_COLUMNS = 1_600;

  int schema();

  List<StoredColumn> columns();

  default Optional<StoredColumn> column(String name) {
    return columns().stream().filter(column -> column.name().equals(name)).findFirst();
  }

  default Optional<StoredColumn> column(int id) {
    return columns().stream().filter(column -> column.id() == id).findFirst();
  }

  @Override
  default int parent() {
    return schema();
  }

  @Override
  default void check(Catalog catalog) {
    if (columns().size() > MAX_COLUMNS) {
      throw SqlError.of(
          SqlState.TOO_MANY_COLUMNS, "tables can have at most %d columns", MAX_COLUMNS);
    }
    Set<String> names = new HashSet<>();
    Set<Integer> ids = new HashSet<>();
    for (StoredColumn column : columns()) {
      if (!names.add(column.name())) {
        throw SqlError.of(
            SqlState.DUPLICATE_COLUMN, "column \"%s\" specified more than once", column.name());
      } else if (!ids.add(column.id())) {
        throw SqlError.internal("two columns have the id %d", column.id());
      }
    }
  }
}
