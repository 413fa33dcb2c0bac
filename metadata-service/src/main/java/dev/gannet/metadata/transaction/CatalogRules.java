package dev.gannet.metadata.transaction;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.View;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Applies edits to a catalog, or refuses them as PostgreSQL does and changes nothing. */
final class CatalogRules {
  private static final int MAX_COLUMNS = 1_600;

  private CatalogRules() {}

  /** Gives the notice for the client, if the edit has one. */
  static Optional<SqlError> apply(Edit edit, CatalogOverlay catalog) {
    switch (edit) {
      case Edit.Create(CatalogObject object) -> create(object, catalog);
      case Edit.Replace(View old, View replacement) -> replace(old, replacement, catalog);
      case Edit.Append append -> checkAppend(append, catalog);
      case Edit.Drop drop -> {
        return new DropCascade(drop, catalog).apply();
      }
    }
    return Optional.empty();
  }

  private static void create(CatalogObject object, CatalogOverlay catalog) {
    checkParent(object, catalog);
    if (catalog.child(object.parent(), object.name()).isPresent()) {
      throw duplicate(object);
    }
    if (object instanceof Schema && object.name().startsWith("pg_")) {
      throw SqlError.of(SqlState.RESERVED_NAME, "unacceptable schema name \"%s\"", object.name())
          .detail("The prefix \"pg_\" is reserved for system schemas.");
    } else if (object instanceof SchemaObject relation) {
      checkDefinition(relation, catalog);
    }
    catalog.put(object);
  }

  private static void checkParent(CatalogObject object, Catalog catalog) {
    if (object.parent() != CatalogObject.CLUSTER && catalog.object(object.parent()).isEmpty()) {
      boolean inDatabase = object instanceof Schema;
      throw SqlError.of(
          inDatabase ? SqlState.INVALID_CATALOG_NAME : SqlState.INVALID_SCHEMA_NAME,
          "the %s of %s \"%s\" was concurrently dropped",
          inDatabase ? "database" : "schema",
          object.kind(),
          object.name());
    }
  }

  private static void checkDefinition(SchemaObject relation, Catalog catalog) {
    if (relation.columns().size() > MAX_COLUMNS) {
      throw SqlError.of(
          SqlState.TOO_MANY_COLUMNS, "tables can have at most %d columns", MAX_COLUMNS);
    }
    Set<String> names = new HashSet<>();
    Set<Integer> ids = new HashSet<>();
    for (StoredColumn column : relation.columns()) {
      if (!names.add(column.name())) {
        throw SqlError.of(
            SqlState.DUPLICATE_COLUMN, "column \"%s\" specified more than once", column.name());
      } else if (!ids.add(column.id())) {
        throw SqlError.internal("two columns have the id %d", column.id());
      }
    }
    for (int dependency : CatalogOverlay.dependencies(relation)) {
      if (catalog.object(dependency).isEmpty()) {
        throw SqlError.of(
            SqlState.UNDEFINED_TABLE,
            "a relation that view \"%s\" depends on was concurrently dropped",
            relation.name());
      }
    }
  }

  private static void replace(View old, View replacement, CatalogOverlay catalog) {
    if (!current(old, catalog).equals(old)) {
      throw changedConcurrently(old);
    }
    if (replacement.columns().size() < old.columns().size()) {
      throw SqlError.of(SqlState.INVALID_TABLE_DEFINITION, "cannot drop columns from view");
    }
    for (int i = 0; i < old.columns().size(); i++) {
      checkKept(old.columns().get(i), replacement.columns().get(i));
    }
    checkDefinition(replacement, catalog);
    catalog.put(replacement);
  }

  private static void checkKept(StoredColumn old, StoredColumn column) {
    if (!old.name().equals(column.name())) {
      throw SqlError.of(
              SqlState.INVALID_TABLE_DEFINITION,
              "cannot change name of view column \"%s\" to \"%s\"",
              old.name(),
              column.name())
          .hint("Use ALTER VIEW ... RENAME COLUMN ... to change name of view column instead.");
    } else if (!old.type().equals(column.type())) {
      throw SqlError.of(
          SqlState.INVALID_TABLE_DEFINITION,
          "cannot change data type of view column \"%s\" from %s to %s",
          old.name(),
          old.type(),
          column.type());
    }
  }

  private static void checkAppend(Edit.Append append, Catalog catalog) {
    Table table = (Table) current(append.table(), catalog);
    if (table.schemaVersion() != append.table().schemaVersion()
        || !table.storages().contains(append.storage())) {
      throw changedConcurrently(table);
    }
  }

  private static CatalogObject current(SchemaObject relation, Catalog catalog) {
    return catalog
        .object(relation.oid())
        .orElseThrow(
            () ->
                SqlError.of(
                        SqlState.UNDEFINED_TABLE, "relation \"%s\" does not exist", relation.name())
                    .detail("Another transaction dropped it."));
  }

  private static SqlError changedConcurrently(CatalogObject object) {
    return SqlError.of(
        SqlState.SERIALIZATION_FAILURE,
        "could not serialize access due to concurrent change of %s \"%s\"",
        object.kind(),
        object.name());
  }

  private static SqlError duplicate(CatalogObject object) {
    SqlState state =
        switch (object) {
          case Database _ -> SqlState.DUPLICATE_DATABASE;
          case Schema _ -> SqlState.DUPLICATE_SCHEMA;
          case SchemaObject _ -> SqlState.DUPLICATE_TABLE;
        };
    String kind = object instanceof SchemaObject ? "relation" : object.kind();
    return SqlError.of(state, "%s \"%s\" already exists", kind, object.name());
  }
}
