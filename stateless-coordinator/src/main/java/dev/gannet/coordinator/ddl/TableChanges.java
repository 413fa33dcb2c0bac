package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.syntax.Alteration;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.TableElement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.Table;
import java.util.List;
import java.util.Optional;

/** The actions that only ALTER TABLE has. */
record TableChanges(TableDraft draft) {
  void apply(Alteration.OfTable change) {
    ColumnChanges columns = new ColumnChanges(draft);
    switch (change) {
      case Alteration.AddColumn add -> columns.add(add);
      case Alteration.DropColumn drop -> columns.drop(drop);
      case Alteration.Retype retype -> new Retyping(draft).apply(retype.columns());
      case Alteration.SetDefault set -> columns.setDefault(set);
      case Alteration.DropNotNull drop -> columns.dropNotNull(drop.column());
      case Alteration.AddIdentity add -> columns.addIdentity(add);
      case Alteration.ChangeIdentity identity -> columns.changeIdentity(identity);
      case Alteration.DropIdentity drop -> columns.dropIdentity(drop);
      case Alteration.SetExpression set -> columns.setExpression(set);
      case Alteration.DropExpression drop -> columns.dropExpression(drop);
      case Alteration.AddConstraint add -> addConstraint(add.constraint());
      case Alteration.DropConstraint drop -> dropConstraint(drop);
      case Alteration.RenameConstraint rename ->
          rename(constraint(rename.constraint()), rename.name().text());
      case Alteration.ValidateConstraint validate -> validate(constraint(validate.constraint()));
      case Alteration.SetLogged set -> setLogged(set.logged());
    }
    draft.save();
  }

  private void addConstraint(TableElement.ConstraintSpec constraint) {
    ForeignKeys.lockReferenced(draft.editing(), List.of(constraint));
    new Constraints(draft).addAll(List.of(constraint));
  }

  private void dropConstraint(Alteration.DropConstraint drop) {
    Optional<Constraint> found = draft.table().constraint(drop.constraint().text());
    if (found.isEmpty()) {
      draft.editing().skipOrFail(drop.ifExists(), missing(draft.table(), drop.constraint()));
      return;
    } else if (found.get().type() == Constraint.Type.NOT_NULL) {
      StoredColumn column = draft.table().column(found.get().columns().getFirst()).orElseThrow();
      new ColumnChanges(draft).requireMayBeNull(column, SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE);
    }
    draft.editing().drop(List.of(found.get()), false, drop.cascade());
  }

  /** A key and its index share their name, so renaming either renames both. */
  void rename(CatalogObject.Part part, String name) {
    int twin =
        part instanceof Index index
            ? index.constraint()
            : part instanceof Constraint key && key.isKey() ? key.index() : 0;
    for (CatalogObject.Part other : draft.table().parts()) {
      if (other.oid() == part.oid() || other.oid() == twin) {
        if (other instanceof Constraint) {
          new Constraints(draft).requireFree(name);
        }
        draft.edit(table -> table.putPart(Copies.renamed(other, name)));
      }
    }
  }

  private void validate(Constraint constraint) {
    if (constraint.isKey()) {
      throw SqlError.of(
          SqlState.WRONG_OBJECT_TYPE,
          "cannot validate constraint \"%s\" of relation \"%s\"",
          constraint.name(),
          draft.table().name());
    } else if (!constraint.validated()) {
      new Constraints(draft).put(Copies.with(constraint, "validated", true));
      if (constraint.type() == Constraint.Type.CHECK) {
        draft.checkRows(table -> draft.editing().rows().checkCondition(table, constraint));
      }
    }
  }

  private void setLogged(boolean logged) {
    if (draft.table().isTemporary()) {
      throw SqlError.of(
          SqlState.INVALID_TABLE_DEFINITION,
          "cannot change logged status of table \"%s\" because it is temporary",
          draft.table().name());
    }
    draft.edit(
        table ->
            table.persistence(logged ? Table.Persistence.PERMANENT : Table.Persistence.UNLOGGED));
  }

  private Constraint constraint(Name name) {
    return draft.table().constraint(name.text()).orElseThrow(() -> missing(draft.table(), name));
  }

  static SqlError missing(CatalogObject table, Name constraint) {
    return SqlError.of(
        SqlState.UNDEFINED_OBJECT,
        "constraint \"%s\" of relation \"%s\" does not exist",
        constraint.text(),
        table.name());
  }
}
