package dev.gannet.coordinator.ddl;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.binder.DefinitionBinder.StoredQuery;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Written;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.View;
import dev.gannet.metadata.ViewDefinition;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The relations that a query defines: views, materialized views and CREATE TABLE AS. */
record Views(Editing editing) {
  void create(Definition.CreateView create) {
    StoredQuery query = bindAndLock(create.query());
    Definition.NewRelation head = create.view();
    String name = head.name().name();
    List<StoredColumn> columns =
        Columns.of(
            query.query(),
            create.columns(),
            "CREATE VIEW specifies more column names than columns");
    ViewDefinition definition =
        new ViewDefinition(
            query.sql(), columns, RelationOptions.with(ObjectKind.VIEW, Map.of(), head.options()));
    Table.Persistence persistence = head.persistence();
    if (!persistence.isTemporary() && usesTemporary(query.sql())) {
      persistence = Table.Persistence.TEMPORARY;
      editing.notice(
          SqlState.SUCCESSFUL_COMPLETION, "view \"" + name + "\" will be a temporary view");
    }
    Schema schema = new Lookup(editing).schemaFor(head.name(), persistence);
    Optional<CatalogObject> old =
        editing.transaction().child(schema.oid(), NameSpace.RELATION, name);
    if (create.orReplace() && old.isPresent()) {
      editing.lock(old.get(), LockMode.ACCESS_EXCLUSIVE);
      editing
          .transaction()
          .replaceView((View) Lookup.requireKind(old.get(), ObjectKind.VIEW), definition);
    } else {
      editing.transaction().createView(schema, name, editing.user(), definition);
    }
  }

  /** The locks make a DROP of what the query reads wait, and then see the new dependent. */
  private StoredQuery bindAndLock(Written<Query> text) {
    StoredQuery query = editing.binder().query(text);
    used(query.sql()).forEach(object -> editing.lock(object, LockMode.ACCESS_SHARE));
    return query;
  }

  private List<CatalogObject> used(StoredSql sql) {
    return sql.uses()
        .filter(Address::isWhole)
        .flatMap(use -> editing.transaction().object(use.oid()).stream())
        .toList();
  }

  private boolean usesTemporary(StoredSql sql) {
    return used(sql).stream()
        .anyMatch(
            object ->
                editing
                    .transaction()
                    .object(object.parent(), Schema.class)
                    .filter(Schema::isTemporary)
                    .isPresent());
  }

  /** Creates the empty table or materialized view for a query, unless IF NOT EXISTS finds one. */
  Optional<Table> createFor(Definition.CreateTableAs create, BoundQuery query) {
    StoredSql sql = create.materialized() ? bindAndLock(create.query()).sql() : null;
    Definition.NewRelation head = create.table();
    Lookup lookup = new Lookup(editing);
    Schema schema = lookup.schemaFor(head.name(), head.persistence());
    if (!lookup.isFree(schema.oid(), head.name().name(), head.ifNotExists())) {
      return Optional.empty();
    }
    TableDraft draft = TableDraft.ofNew(editing, schema, head, columnsFor(create, query));
    if (sql != null) {
      if (usesTemporary(sql) || schema.isTemporary()) {
        throw SqlError.of(
            SqlState.FEATURE_NOT_SUPPORTED,
            "materialized views must not use temporary tables or views");
      }
      draft.edit(table -> table.materialize(sql, create.withData()));
    }
    return Optional.of(draft.save());
  }

  static List<StoredColumn> columnsFor(Definition.CreateTableAs create, BoundQuery query) {
    List<StoredColumn> columns =
        Columns.of(query, create.columns(), "too many column names were specified");
    columns.forEach(column -> Columns.checkName(column.name()));
    return columns;
  }

  /** Readers keep the old rows until the commit, with or without CONCURRENTLY. */
  void refresh(Definition.Refresh refresh) {
    Table old = (Table) requireMaterialized(new Lookup(editing).relation(refresh.name()));
    editing.lock(old, LockMode.EXCLUSIVE);
    if (refresh.concurrently()) {
      checkConcurrent(old, refresh);
    }
    StoredSql sql = requireNonNull(old.query());
    Transaction transaction = editing.transaction();
    Table fresh =
        transaction.replace(
            old,
            old.edit()
                .storages(List.of(transaction.newStorage()))
                .materialize(sql, refresh.withData())
                .build());
    if (refresh.withData()) {
      editing.rows().insert(fresh, editing.binder().query(sql));
      fresh.uniqueIndexes().forEach(index -> editing.rows().checkUnique(fresh, index));
    }
  }

  private static CatalogObject requireMaterialized(CatalogObject relation) {
    if (relation.kind() == ObjectKind.TABLE) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED, "\"%s\" is not a materialized view", relation.name());
    }
    return Lookup.requireKind(relation, ObjectKind.MATERIALIZED_VIEW);
  }

  private static void checkConcurrent(Table view, Definition.Refresh refresh) {
    if (view.unpopulated()) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED,
          "CONCURRENTLY cannot be used when the materialized view is not populated");
    } else if (!refresh.withData()) {
      throw SqlError.of(
          SqlState.SYNTAX_ERROR, "CONCURRENTLY and WITH NO DATA options cannot be used together");
    } else if (view.indexes().stream().noneMatch(Index::isPlainKey)) {
      throw SqlError.of(
              SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
              "cannot refresh materialized view \"%s\" concurrently",
              view.name())
          .hint(
              "Create a unique index with no WHERE clause on one or more columns of the"
                  + " materialized view.");
    }
  }
}
