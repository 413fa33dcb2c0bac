package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.syntax.Alteration;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.TableElement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.ColumnDefault;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The actions of ALTER TABLE on one column. */
record ColumnChanges(TableDraft draft) {
  void add(Alteration.AddColumn add) {
    Editing editing = draft.editing();
    TableElement.ColumnSpec spec = add.column();
    ForeignKeys.lockReferenced(editing, spec.constraints());
    if (draft.table().column(spec.name().text()).isPresent()) {
      editing.skipOrFail(add.ifNotExists(), duplicate(draft.table(), spec.name()));
      return;
    }
    StoredColumn column =
        Columns.define(
            draft.table().lastColumnId() + 1, spec.name().text(), editing.type(spec.type()));
    draft.edit(table -> table.putColumn(column));
    if (spec.value() != null) {
      new Columns(draft).setValue(column, spec.value());
      new Columns(draft).checkGenerated();
    }
    if (editing.binder().hasUniformDefault(draft.table(), column)) {
      Object value = editing.rows().value(editing.binder().defaultOf(draft.table(), column));
      draft.edit(
          table ->
              table.putColumn(
                  new StoredColumn(column.id(), column.name(), column.type(), false, value)));
    } else {
      draft.saveRewritten(Map.of());
    }
    new Constraints(draft).addAll(spec.constraints());
  }

  static SqlError duplicate(SchemaObject relation, Name column) {
    return SqlError.of(
        SqlState.DUPLICATE_COLUMN,
        "column \"%s\" of relation \"%s\" already exists",
        column.text(),
        relation.name());
  }

  void drop(Alteration.DropColumn drop) {
    Table table = draft.table();
    table
        .column(drop.column().text())
        .ifPresentOrElse(
            column -> draft.editing().dropColumn(table, column, drop.cascade()),
            () ->
                draft
                    .editing()
                    .skipOrFail(drop.ifExists(), Editing.missingColumn(table, drop.column())));
  }

  void setDefault(Alteration.SetDefault set) {
    StoredColumn column = column(set.column());
    if (has(column, ColumnDefault::isIdentity) || has(column, ColumnDefault::isGenerated)) {
      throw error(
          SqlState.SYNTAX_ERROR,
          column,
          has(column, ColumnDefault::isIdentity)
              ? "is an identity column"
              : "is a generated column");
    } else if (set.value() == null) {
      new Columns(draft).set(column, null);
    } else {
      new Columns(draft).setValue(column, new TableElement.DefaultValue(set.value()));
    }
  }

  void dropNotNull(Name name) {
    StoredColumn column = column(name);
    requireMayBeNull(column, SqlState.SYNTAX_ERROR);
    draft
        .table()
        .notNull(column)
        .ifPresent(constraint -> draft.editing().drop(List.of(constraint), false, false));
  }

  void requireMayBeNull(StoredColumn column, SqlState ifIdentity) {
    if (has(column, ColumnDefault::isIdentity)) {
      throw error(ifIdentity, column, "is an identity column");
    } else if (draft
        .table()
        .primaryKey()
        .filter(key -> key.columns().contains(column.id()))
        .isPresent()) {
      throw SqlError.of(
          SqlState.INVALID_TABLE_DEFINITION, "column \"%s\" is in a primary key", column.name());
    }
  }

  void addIdentity(Alteration.AddIdentity add) {
    StoredColumn column = column(add.column());
    Columns.requireCountable(column.type());
    if (!column.notNull()) {
      throw unready(column, "must be declared NOT NULL before identity can be added");
    } else if (has(column, _ -> true)) {
      throw unready(
          column,
          has(column, ColumnDefault::isIdentity)
              ? "is already an identity column"
              : "already has a default value");
    }
    new Columns(draft).setValue(column, add.identity());
  }

  void changeIdentity(Alteration.ChangeIdentity change) {
    StoredColumn column = column(change.column());
    ColumnDefault old =
        draft
            .table()
            .defaultOf(column)
            .filter(ColumnDefault::isIdentity)
            .orElseThrow(() -> unready(column, "is not an identity column"));
    new Sequences(draft.editing())
        .alter(
            Columns.identityOf(draft.editing(), draft.table(), column),
            column.type(),
            change.options());
    if (change.always() != null) {
      new Columns(draft)
          .set(column, new ColumnDefault(Columns.identityKind(change.always()), old.expression()));
    }
  }

  void dropIdentity(Alteration.DropIdentity drop) {
    StoredColumn column = column(drop.column());
    if (!has(column, ColumnDefault::isIdentity)) {
      draft.editing().skipOrFail(drop.ifExists(), unready(column, "is not an identity column"));
      return;
    }
    Sequence sequence = Columns.identityOf(draft.editing(), draft.table(), column);
    Transaction transaction = draft.editing().transaction();
    new Columns(draft).set(column, null);
    draft.save();
    Sequence free = transaction.replace(sequence, Copies.with(sequence, "identity", false));
    transaction.drop(List.of(free), false, false, draft.editing().namespace().searchPath());
  }

  void setExpression(Alteration.SetExpression set) {
    StoredColumn column = column(set.column());
    ColumnDefault old =
        draft
            .table()
            .defaultOf(column)
            .filter(ColumnDefault::isGenerated)
            .orElseThrow(() -> unready(column, "is not a generated column"));
    new Columns(draft).setValue(column, new TableElement.Generated(set.value(), old.virtual()));
    new Columns(draft).checkGenerated();
    new Retyping(draft).rewrite(Set.of(column.id()), Map.of());
  }

  void dropExpression(Alteration.DropExpression drop) {
    StoredColumn column = column(drop.column());
    if (has(column, ColumnDefault::isGenerated)) {
      new Columns(draft).set(column, null);
    } else {
      draft.editing().skipOrFail(drop.ifExists(), unready(column, "is not a generated column"));
    }
  }

  private StoredColumn column(Name name) {
    return Editing.column(draft.table(), name);
  }

  private boolean has(StoredColumn column, Predicate<ColumnDefault> kind) {
    return draft.table().defaultOf(column).filter(kind).isPresent();
  }

  private SqlError unready(StoredColumn column, String problem) {
    return error(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, column, problem);
  }

  private SqlError error(SqlState state, StoredColumn column, String problem) {
    return SqlError.of(
        state, "column \"%s\" of relation \"%s\" %s", column.name(), draft.table().name(), problem);
  }
}
