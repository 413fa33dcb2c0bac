package dev.gannet.metadata;

import dev.gannet.core.storage.StoredColumn;
import java.util.List;
import java.util.Map;

/**
 * A table's definition. Its rows are in {@link Transaction#contents}.
 *
 * @param defaults the SQL text of each default expression, by column id
 * @param lastColumnId the highest id that any column of it has ever had
 * @param schemaVersion rises whenever files written for the old definition no longer fit
 * @param storages the id of each partition's storage
 */
public record Table(
    int oid,
    int schema,
    String name,
    int owner,
    List<StoredColumn> columns,
    Map<Integer, String> defaults,
    int lastColumnId,
    int schemaVersion,
    List<Long> storages)
    implements SchemaObject {
  public Table {
    columns = List.copyOf(columns);
    defaults = Map.copyOf(defaults);
    storages = List.copyOf(storages);
  }

  @Override
  public String kind() {
    return "table";
  }
}
