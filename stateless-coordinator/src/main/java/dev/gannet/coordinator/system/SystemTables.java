package dev.gannet.coordinator.system;

import dev.gannet.metadata.Table;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The system tables of a coordinator. Every database has all of them. */
public final class SystemTables {
  private final Map<Integer, SystemTable<?>> sources = new HashMap<>();
  private final Map<Integer, Table> definitions = new HashMap<>();
  private final Map<Integer, SortedMap<String, Table>> bySchema = new HashMap<>();

  public SystemTables(List<SystemTable<?>> tables) {
    for (SystemTable<?> table : tables) {
      Table definition = table.definition();
      SortedMap<String, Table> schema =
          bySchema.computeIfAbsent(table.schema().oid(), _ -> new TreeMap<>());
      if (!SystemTable.isSystem(table.oid())
          || sources.put(table.oid(), table) != null
          || schema.put(table.name(), definition) != null) {
        throw new IllegalArgumentException(table.name() + " needs an OID and a name of its own");
      }
      definitions.put(table.oid(), definition);
    }
  }

  Optional<SystemTable<?>> source(int oid) {
    return Optional.ofNullable(sources.get(oid));
  }

  Optional<Table> definition(int oid) {
    return Optional.ofNullable(definitions.get(oid));
  }

  /** By name. */
  SortedMap<String, Table> in(int schema) {
    return bySchema.getOrDefault(schema, Collections.emptySortedMap());
  }
}
