package dev.gannet.metadata;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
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
  public ObjectKind kind() {
    return ObjectKind.VIEW;
  }

  @Override
  public List<Dependency> dependencies() {
    return definition.query().uses().map(on -> Dependency.normal(oid, on)).toList();
  }

  /** The view after CREATE OR REPLACE, which may only add columns at the end. */
  public View redefined(ViewDefinition other) {
    if (other.columns().size() < columns().size()) {
      throw SqlError.of(SqlState.INVALID_TABLE_DEFINITION, "cannot drop columns from view");
    }
    for (int i = 0; i < columns().size(); i++) {
      checkKept(columns().get(i), other.columns().get(i));
    }
    return new View(oid, schema, name, owner, other);
  }

  private static void checkKept(StoredColumn old, StoredColumn column) {
    if (!old.name().equals(column.name())) {
      throw SqlError.of(
              SqlState.INVALID_TABLE_DEFINITION,
              "cannot change name of view column \"%s\" to \"%s\"",
              old.name(),
              column.name())
          .hint("Use ALTER VIEW ... RENAME COLUMN ... to change name of view column instead.");
    } else if (!old.type().isSameAs(column.type())) {
      throw SqlError.of(
          SqlState.INVALID_TABLE_DEFINITION,
          "cannot change data type of view column \"%s\" from %s to %s",
          old.name(),
          old.type(),
          column.type());
    }
  }
}
