package dev.gannet.metadata;

import dev.gannet.core.storage.StoredColumn;
import java.util.List;
import java.util.Map;

/**
 * What a view computes.
 *
 * @param options those of WITH, by lower-case name
 */
public record ViewDefinition(
    StoredSql query, List<StoredColumn> columns, Map<String, String> options) {
  public ViewDefinition {
    columns = List.copyOf(columns);
    options = Map.copyOf(options);
  }
}
