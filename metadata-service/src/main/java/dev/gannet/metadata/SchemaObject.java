package dev.gannet.metadata;

import dev.gannet.core.storage.StoredColumn;
import java.util.List;

/** What PostgreSQL calls a relation. */
public sealed interface SchemaObject extends CatalogObject permits Table, View {
  int schema();

  List<StoredColumn> columns();

  @Override
  default int parent() {
    return schema();
  }
}
