package dev.gannet.metadata;

import dev.gannet.core.storage.StoredColumn;
import java.util.List;

/** A named query. */
public record View(int oid, int schema, String name, int owner, ViewDefinition definition)
    implements SchemaObject {
  @Override
  public List<StoredColumn> columns() {
    return definition.columns();
  }

  @Override
  public String kind() {
    return "view";
  }
}
