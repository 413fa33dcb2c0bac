package dev.gannet.metadata;

import java.util.Map;

/**
 * A set of schemas.
 *
 * @param settings what ALTER DATABASE SET gives each new session, by lower-case name
 */
public record Database(int oid, String name, int owner, Map<String, String> settings)
    implements CatalogObject {
  public Database {
    settings = Map.copyOf(settings);
  }

  public Database(int oid, String name, int owner) {
    this(oid, name, owner, Map.of());
  }

  @Override
  public int parent() {
    return CLUSTER;
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.DATABASE;
  }
}
