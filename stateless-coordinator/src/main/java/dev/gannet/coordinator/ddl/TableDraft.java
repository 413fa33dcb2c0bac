package dev.gannet.coordinator.ddl;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.TableEditor;
import dev.gannet.metadata.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A table's definition while one step changes it. {@link #save} stores it as a single edit. */
final class TableDraft {
  private final Editing editing;
  private final Map<Integer, Sequence> newSequences = new LinkedHashMap<>();
  private final List<Consumer<Table>> rowChecks = new ArrayList<>();
  private @Nullable Table stored;
  private Table table;

  private TableDraft(Editing editing, @Nullable Table stored, Table table) {
    this.editing = editing;
    this.stored = stored;
    this.table = table;
  }

  static TableDraft of(Editing editing, Table stored) {
    return new TableDraft(editing, stored, stored);
  }

  static TableDraft ofNew(
      Editing editing, Schema schema, Definition.NewRelation head, List<StoredColumn> columns) {
    Transaction transaction = editing.transaction();
    Table.Persistence persistence =
        schema.isTemporary() && !head.persistence().isTemporary()
            ? Table.Persistence.TEMPORARY
            : head.persistence();
    Table bare =
        Table.of(
            transaction.newOid(),
            schema.oid(),
            head.name().name(),
            editing.user(),
            columns,
            transaction.newStorage());
    Map<String, String> options = RelationOptions.with(ObjectKind.TABLE, Map.of(), head.options());
    Table table = bare.edit().persistence(persistence).options(options).build();
    editing.session().transaction().temporary().watch(table);
    return new TableDraft(editing, null, table);
  }

  Editing editing() {
    return editing;
  }

  Table table() {
    return table;
  }

  boolean isNew() {
    return stored == null;
  }

  void edit(UnaryOperator<TableEditor> change) {
    table = change.apply(table.edit()).build();
  }

  /** Stores a sequence, which becomes its column's once the table is saved. */
  void own(StoredColumn column, Sequence sequence) {
    newSequences.put(column.id(), editing.transaction().create(sequence));
  }

  /** Has {@link #save} check the rows that the table already holds. */
  void checkRows(Consumer<Table> check) {
    rowChecks.add(check);
  }

  boolean hasRelation(String name) {
    return name.equals(table.name())
        || table.indexes().stream().anyMatch(index -> index.name().equals(name))
        || editing.transaction().child(table.schema(), NameSpace.RELATION, name).isPresent();
  }

  /** Like {@link #save}, with every row written anew to a new storage. */
  void saveRewritten(Map<Integer, Expression> using) {
    Transaction transaction = editing.transaction();
    Table before = requireNonNull(stored);
    edit(editor -> editor.storages(List.of(transaction.newStorage())));
    List<DataFile> files = editing.rows().rewrite(before, table, using);
    stored = transaction.replace(before, table);
    transaction.append(table, files);
    save();
  }

  Table save() {
    Transaction transaction = editing.transaction();
    boolean isNew = isNew();
    if (stored == null) {
      transaction.create(table);
    } else if (!stored.equals(table)) {
      transaction.replace(stored, table);
    }
    stored = table;
    newSequences.forEach(
        (column, sequence) ->
            transaction.replace(
                sequence, Copies.with(sequence, "ownedBy", Address.ofColumn(table.oid(), column))));
    newSequences.clear();
    if (!isNew) {
      rowChecks.forEach(check -> check.accept(table));
    }
    rowChecks.clear();
    return table;
  }
}
