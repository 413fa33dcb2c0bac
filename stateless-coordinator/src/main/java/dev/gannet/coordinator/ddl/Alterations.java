package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.syntax.Alteration;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.SequenceOptions;
import dev.gannet.coordinator.syntax.TableElement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.View;
import dev.gannet.metadata.ViewDefinition;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** ALTER: the order of its actions, and those that objects of several kinds have. */
record Alterations(Editing editing) {
  void alter(Definition.Alter alter) {
    AtomicInteger oid = new AtomicInteger();
    editing.step(() -> oid.set(findAndLock(alter).map(CatalogObject::oid).orElse(0)));
    if (oid.get() != 0) {
      for (Alteration change :
          alter.changes().stream().sorted(Comparator.comparingInt(Alterations::pass)).toList()) {
        editing.step(() -> apply(current(oid.get(), alter), change));
      }
      if (alter.changes().stream()
          .anyMatch(
              change ->
                  change instanceof Alteration.AddColumn || change instanceof Alteration.Retype)) {
        new TypeUses(editing).validate(editing.table(oid.get()));
      }
    }
  }

  private CatalogObject current(int oid, Definition.Alter alter) {
    return editing
        .transaction()
        .object(oid)
        .orElseThrow(
            () -> alter.object().kind().nameSpace().undefined(alter.object().name().name()));
  }

  /** As in PostgreSQL, ALTER TABLE takes any relation, and ALTER INDEX renames any. */
  private Optional<CatalogObject> findAndLock(Definition.Alter alter) {
    ObjectKind kind = alter.object().kind();
    Lookup lookup = new Lookup(editing);
    Optional<CatalogObject> found =
        kind.nameSpace() == NameSpace.RELATION
            ? lookup.relation(alter.object().name(), alter.ifExists())
            : lookup.exactly(alter.object(), false);
    if (kind != ObjectKind.TABLE
        && !(kind == ObjectKind.INDEX
            && alter.changes().getFirst() instanceof Alteration.RenameTo)) {
      found.ifPresent(object -> Lookup.requireKind(object, kind));
    }
    found.ifPresent(object -> editing.lock(object, LockMode.ACCESS_EXCLUSIVE));
    return found;
  }

  /** Whatever their order in the statement, drops come first, and rules after their columns. */
  private static int pass(Alteration change) {
    return switch (change) {
      case Alteration.DropColumn _,
          Alteration.DropConstraint _,
          Alteration.DropNotNull _,
          Alteration.DropIdentity _,
          Alteration.DropExpression _ ->
          0;
      case Alteration.SetDefault set when set.value() == null -> 0;
      case Alteration.Retype _ -> 1;
      case Alteration.AddColumn _ -> 2;
      case Alteration.SetExpression _ -> 3;
      case Alteration.AddConstraint add ->
          add.constraint().rule() instanceof TableElement.ForeignKey ? 5 : 4;
      default -> 6;
    };
  }

  private void apply(CatalogObject object, Alteration change) {
    switch (change) {
      case Alteration.RenameTo(Name name) -> rename(object, name.text());
      case Alteration.OwnerTo(Name role) -> setOwner(object, editing.role(role).oid());
      case Alteration.SetSchema(Name schema) -> setSchema(object, schema);
      case Alteration.SetOptions options -> setOptions(object, options);
      case Alteration.ChangeSequence(SequenceOptions options) ->
          new Sequences(editing).alter((Sequence) object, options);
      case Alteration.RenameColumn rename -> renameColumn(withColumns(object), rename);
      case Alteration.Tune(Name column) ->
          Optional.ofNullable(column).ifPresent(name -> Editing.column(withColumns(object), name));
      case Alteration.SetLogged _ when object instanceof Sequence -> {}
      case Alteration.SetDefault _ when object instanceof View ->
          throw SqlError.unsupported("a default on a view's column");
      case Alteration.OfType action -> new Types(editing).alter((DefinedType) object, action);
      case Alteration.OfTable action ->
          new TableChanges(
                  TableDraft.of(editing, (Table) Lookup.requireKind(object, ObjectKind.TABLE)))
              .apply(action);
    }
  }

  private static SchemaObject withColumns(CatalogObject object) {
    return (SchemaObject)
        (object instanceof View || object instanceof Table
            ? object
            : Lookup.requireKind(object, ObjectKind.TABLE));
  }

  private void rename(CatalogObject object, String name) {
    if (object.name().equals(name)) {
      throw object.kind().nameSpace().duplicate(name);
    } else if (object instanceof DefinedType type) {
      new Types(editing).rename(type, name);
    } else if (object instanceof Index index) {
      TableDraft draft = TableDraft.of(editing, editing.table(index.table()));
      new TableChanges(draft).rename(index, name);
      draft.save();
    } else {
      if (object instanceof Schema schema) {
        refuseTemporary(schema);
        Definitions.requireFreeSchemaName(editing, name, false);
      }
      editing.transaction().replace(object, Copies.renamed(object, name));
    }
  }

  /** An index has its table's owner. */
  private void setOwner(CatalogObject object, int role) {
    if (object instanceof Sequence sequence
        && sequence.ownedBy() != null
        && sequence.owner() != role) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED, "cannot change owner of sequence \"%s\"", object.name());
    } else if (!(object instanceof Index) && object.owner() != role) {
      changeWithSequences(object, each -> Copies.ownedBy(each, role));
    }
  }

  private void setSchema(CatalogObject object, Name name) {
    if (object instanceof Index) {
      throw SqlError.of(
              SqlState.WRONG_OBJECT_TYPE, "cannot change schema of index \"%s\"", object.name())
          .hint("Change the schema of the table instead.");
    } else if (object instanceof Sequence sequence && sequence.ownedBy() != null) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED, "cannot move an owned sequence into another schema");
    }
    Schema schema =
        new Lookup(editing)
            .schemaFor(
                new QualifiedName(List.of(name.text(), object.name()), name.position()),
                Table.Persistence.PERMANENT);
    refuseTemporary(schema);
    refuseTemporary(editing.transaction().object(object.parent(), Schema.class).orElseThrow());
    changeWithSequences(object, each -> Copies.inSchema(each, schema.oid()));
  }

  private static void refuseTemporary(Schema schema) {
    if (schema.isTemporary()) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED, "cannot move objects into or out of temporary schemas");
    }
  }

  private void changeWithSequences(CatalogObject object, UnaryOperator<CatalogObject> change) {
    editing.transaction().replace(object, change.apply(object));
    if (object instanceof Table table) {
      editing
          .sequencesOf(table)
          .forEach(sequence -> editing.transaction().replace(sequence, change.apply(sequence)));
    }
  }

  private void setOptions(CatalogObject object, Alteration.SetOptions change) {
    if (object instanceof Table table) {
      editing
          .transaction()
          .replace(
              table,
              table
                  .edit()
                  .options(RelationOptions.changed(table.kind(), table.options(), change))
                  .build());
    } else if (object instanceof View view) {
      ViewDefinition old = view.definition();
      editing
          .transaction()
          .replaceView(
              view,
              new ViewDefinition(
                  old.query(),
                  old.columns(),
                  RelationOptions.changed(view.kind(), old.options(), change)));
    } else if (!(object instanceof Index)) {
      Lookup.requireKind(object, ObjectKind.TABLE);
    }
  }

  private void renameColumn(SchemaObject relation, Alteration.RenameColumn rename) {
    StoredColumn renamed =
        relation
            .column(rename.column().text())
            .orElseThrow(
                () ->
                    SqlError.of(
                        SqlState.UNDEFINED_COLUMN,
                        "column \"%s\" does not exist",
                        rename.column().text()))
            .withName(rename.name().text());
    if (relation.column(renamed.name()).isPresent()) {
      throw ColumnChanges.duplicate(relation, rename.name());
    }
    editing
        .transaction()
        .replace(
            relation,
            switch (relation) {
              case Table table -> {
                Columns.checkName(renamed.name());
                yield table.edit().putColumn(renamed).build();
              }
              case View view -> {
                List<StoredColumn> columns =
                    view.columns().stream()
                        .map(column -> column.id() == renamed.id() ? renamed : column)
                        .toList();
                yield Copies.with(
                    view,
                    "definition",
                    new ViewDefinition(
                        view.definition().query(), columns, view.definition().options()));
              }
            });
  }
}
