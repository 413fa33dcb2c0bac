package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.TableElement;
import dev.gannet.coordinator.syntax.TableElement.ColumnSpec;
import dev.gannet.coordinator.syntax.TableElement.ConstraintSpec;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** CREATE TABLE and TRUNCATE. */
record Tables(Editing editing) {
  void create(Definition.CreateTable create) {
    List<ConstraintSpec> constraints =
        create.elements().stream().flatMap(Tables::constraints).toList();
    ForeignKeys.lockReferenced(editing, constraints);
    Definition.NewRelation head = create.table();
    Lookup lookup = new Lookup(editing);
    Schema schema = lookup.schemaFor(head.name(), head.persistence());
    if (!lookup.isFree(schema.oid(), head.name().name(), head.ifNotExists())) {
      return;
    }
    List<StoredColumn> columns = new ArrayList<>();
    List<Likeness> likes = new ArrayList<>();
    Map<StoredColumn, TableElement.ValueSpec> values = new LinkedHashMap<>();
    for (TableElement element : create.elements()) {
      if (element instanceof ColumnSpec spec) {
        columns.add(
            Columns.define(columns.size() + 1, spec.name().text(), editing.type(spec.type())));
        Optional.ofNullable(spec.value()).ifPresent(value -> values.put(columns.getLast(), value));
      } else if (element instanceof TableElement.Like like) {
        likes.add(new Likeness(editing, like, columns.size() + 1));
        columns.addAll(likes.getLast().columns());
      }
    }
    TableDraft draft = TableDraft.ofNew(editing, schema, head, columns);
    draft.table().check(editing.transaction());
    values.forEach(new Columns(draft)::setValue);
    likes.forEach(like -> like.copyRules(draft));
    new Columns(draft).checkGenerated();
    new Constraints(draft).addAll(constraints);
    Table table = draft.save();
    likes.forEach(like -> like.copyComments(table));
  }

  private static Stream<ConstraintSpec> constraints(TableElement element) {
    return switch (element) {
      case ColumnSpec column -> column.constraints().stream();
      case ConstraintSpec constraint -> Stream.of(constraint);
      case TableElement.Like _ -> Stream.empty();
    };
  }

  void truncate(Definition.Truncate truncate) {
    List<Table> tables =
        new ArrayList<>(
            truncate.tables().stream().map(new Lookup(editing)::table).distinct().toList());
    int named = tables.size();
    for (int i = 0; i < tables.size(); i++) {
      editing.lock(tables.get(i), LockMode.ACCESS_EXCLUSIVE);
      addReferring(tables.get(i), tables, truncate.cascade());
    }
    for (Table table : tables.subList(named, tables.size())) {
      editing.notice(
          SqlState.SUCCESSFUL_COMPLETION, "truncate cascades to table \"" + table.name() + "\"");
    }
    Transaction transaction = editing.transaction();
    for (Table table : tables) {
      transaction.replace(table, table.edit().storages(List.of(transaction.newStorage())).build());
      if (truncate.restartIdentity()) {
        editing
            .sequencesOf(table)
            .forEach(
                old ->
                    transaction.replace(
                        old, new Sequences(editing).restarted(old, old.steps().start())));
      }
    }
  }

  private void addReferring(Table table, List<Table> tables, boolean cascade) {
    for (CatalogObject dependent : editing.transaction().dependents(table.oid())) {
      if (dependent instanceof Constraint key
          && tables.stream().noneMatch(other -> other.oid() == key.table())) {
        Table referring = editing.table(key.table());
        if (!cascade) {
          throw SqlError.of(
                  SqlState.FEATURE_NOT_SUPPORTED,
                  "cannot truncate a table referenced in a foreign key constraint")
              .detail("Table \"%s\" references \"%s\".", referring.name(), table.name())
              .hint(
                  "Truncate table \"%s\" at the same time, or use TRUNCATE ... CASCADE.",
                  referring.name());
        }
        tables.add(referring);
      }
    }
  }
}
