package dev.gannet.metadata;

import dev.gannet.core.storage.StoredColumn;
import java.util.List;
import java.util.Set;

/**
 * What a view computes.
 *
 * @param sql the query's text
 * @param searchPath the schemas in which its names were looked up
 * @param dependencies the OIDs of the tables and views that the text names
 */
public record ViewDefinition(
    String sql, List<String> searchPath, List<StoredColumn> columns, Set<Integer> dependencies) {
  public ViewDefinition {
    searchPath = List.copyOf(searchPath);
    columns = List.copyOf(columns);
    dependencies = Set.copyOf(dependencies);
  }
}
