package dev.gannet.metadata;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;

/**
 * A name space for relations.
 *
 * @param epoch for a session's temporary schema, that of the session's process; otherwise 0
 */
public record Schema(int oid, int database, String name, int owner, long epoch)
    implements CatalogObject {
  public Schema(int oid, int database, String name, int owner) {
    this(oid, database, name, owner, 0);
  }

  public boolean isTemporary() {
    return epoch != 0;
  }

  @Override
  public int parent() {
    return database;
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.SCHEMA;
  }

  @Override
  public void check(Catalog catalog) {
    if (name.startsWith("pg_") && !isTemporary()) {
      throw SqlError.of(SqlState.RESERVED_NAME, "unacceptable schema name \"%s\"", name)
          .detail("The prefix \"pg_\" is reserved for system schemas.");
    }
  }
}
