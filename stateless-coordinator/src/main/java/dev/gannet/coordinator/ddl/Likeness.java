package dev.gannet.coordinator.ddl;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.syntax.TableElement;
import dev.gannet.coordinator.syntax.TableElement.Copied;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.ColumnDefault;
import dev.gannet.metadata.Comment;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one LIKE copies from a relation to a new table. */
final class Likeness {
  private final Editing editing;
  private final SchemaObject source;
  private final Set<Copied> including;

  /** The new table's columns, by the ids of those that they copy. */
  private final Map<Integer, StoredColumn> copies = new LinkedHashMap<>();

  /** The OIDs of its constraints and indexes, likewise. */
  private final Map<Integer, Integer> parts = new LinkedHashMap<>();

  Likeness(Editing editing, TableElement.Like like, int firstId) {
    this.editing = editing;
    source = editing.namespace().readable(like.source());
    including = like.including();
    for (StoredColumn column : source.columns()) {
      copies.put(
          column.id(), Columns.define(firstId + copies.size(), column.name(), column.type()));
    }
  }

  Collection<StoredColumn> columns() {
    return copies.values();
  }

  void copyRules(TableDraft draft) {
    if (source instanceof Table table) {
      table
          .columns()
          .forEach(
              column ->
                  table
                      .defaultOf(column)
                      .ifPresent(value -> copyValue(draft, table, column, value)));
      Constraints constraints = new Constraints(draft);
      for (Constraint constraint : table.constraints()) {
        if (constraint.type() == Constraint.Type.NOT_NULL) {
          boolean free = draft.table().constraint(constraint.name()).isEmpty();
          constraints.notNull(
              free ? constraint.name() : null, copy(constraint.columns().getFirst()));
        } else if (constraint.condition() != null && including.contains(Copied.CONSTRAINTS)) {
          parts.put(
              constraint.oid(),
              constraints
                  .check(constraint.name(), moved(draft, constraint.condition()), true)
                  .oid());
        }
      }
      if (including.contains(Copied.INDEXES)) {
        table.indexes().forEach(index -> copyIndex(draft, table, index));
      }
    }
  }

  private void copyValue(TableDraft draft, Table table, StoredColumn column, ColumnDefault value) {
    Columns columns = new Columns(draft);
    if (!value.isIdentity()
        && including.contains(value.isGenerated() ? Copied.GENERATED : Copied.DEFAULTS)) {
      columns.set(
          copy(column.id()),
          new ColumnDefault(value.kind(), moved(draft, value.expression()), value.virtual()));
    } else if (value.isIdentity() && including.contains(Copied.IDENTITY)) {
      columns.copyIdentity(
          copy(column.id()), value.kind(), Columns.identityOf(editing, table, column).steps());
    }
  }

  private void copyIndex(TableDraft draft, Table table, Index index) {
    List<Index.Key> keys = index.keys().stream().map(key -> moved(draft, key)).toList();
    List<Integer> included = index.included().stream().map(id -> copy(id).id()).toList();
    if (index.constraint() != 0) {
      boolean primary =
          table.primaryKey().filter(key -> key.oid() == index.constraint()).isPresent();
      Constraint key =
          new Constraints(draft).key(null, primary, keys, included, index.nullsNotDistinct());
      parts.put(index.constraint(), key.oid());
      parts.put(index.oid(), key.index());
      return;
    }
    Indexes indexes = new Indexes(draft);
    int oid = editing.transaction().newOid();
    indexes.add(
        new Index(
            oid,
            draft.table().schema(),
            indexes.chooseName(keys, included),
            draft.table().oid(),
            index.method(),
            index.unique(),
            index.nullsNotDistinct(),
            keys,
            included,
            index.predicate() == null ? null : moved(draft, index.predicate()),
            0));
    parts.put(index.oid(), oid);
  }

  void copyComments(Table saved) {
    if (including.contains(Copied.COMMENTS)) {
      copies.forEach(
          (id, column) ->
              copyComment(
                  Address.ofColumn(source.oid(), id), Address.ofColumn(saved.oid(), column.id())));
      parts.forEach((from, to) -> copyComment(Address.of(from), Address.of(to)));
    }
  }

  private void copyComment(Address from, Address to) {
    Transaction transaction = editing.transaction();
    transaction
        .comment(from)
        .ifPresent(
            comment ->
                transaction.create(
                    new Comment(transaction.newOid(), to.oid(), to.column(), comment.text())));
  }

  private Index.Key moved(TableDraft draft, Index.Key key) {
    StoredSql expression = key.expression();
    return new Index.Key(
        expression == null ? copy(key.column()).id() : 0,
        expression == null ? null : moved(draft, expression),
        key.operatorClass(),
        key.descending(),
        key.nullsFirst());
  }

  private StoredSql moved(TableDraft draft, StoredSql sql) {
    return sql.forRowOf(draft.table().oid(), id -> copy(id).id());
  }

  private StoredColumn copy(int id) {
    return requireNonNull(copies.get(id));
  }
}
