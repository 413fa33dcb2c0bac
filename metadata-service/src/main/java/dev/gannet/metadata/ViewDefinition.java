package dev.gannet.metadata;

import dev.gannet.core.storage.StoredColumn;
import java.util.List;
import java.util.Map;

/**
 * What a view computes.
 *
 * @param sql the query's text
 * @param searchPath the schemas in which its names were looked up
 * @param dependencies for the OID of each table and view that the text names, how many columns it
 *     had then: the text does not see those that were added later
 */
public record ViewDefinition(
    String sql,
    List<String> searchPath,
    List<StoredColumn> columns,
    Map<Integer, Integer> dependencies) {
  public ViewDefinition {
    searchPath = List.copyOf(searchPath);
    columns = List.copyOf(columns);
    dependencies = Map.copyOf(dependencies);
  }
}
