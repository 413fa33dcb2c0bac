package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.HistoryStatement;
import dev.gannet.coordinator.syntax.ObjectName;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.History;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.history.Clones;
import dev.gannet.metadata.history.Revivals;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Carries out one session's CLONE, RESTORE and UNDROP. */
public final class HistoryDefinitions {
  private final Editing editing;

  public HistoryDefinitions(Session session, Supplier<Namespace> names, RowWork rows) {
    editing = new Editing(session, names, rows);
  }

  /**
   * Clones what the transaction sees, or else a past. It only reads its source, and so locks
   * nothing.
   */
  public void clone(HistoryStatement.Clone clone, Optional<History.Past> past) {
    Transaction transaction = editing.transaction();
    Clones clones =
        past.map(then -> Clones.ofPast(transaction, then, editing.session()::notice))
            .orElseGet(() -> Clones.ofPresent(transaction, editing.session()::notice));
    Optional<PastNames> names = past.map(then -> new PastNames(editing.namespace(), then));
    Lookup lookup = new Lookup(editing);
    Definition.NewRelation target = clone.target();
    String name = target.name().name();
    QualifiedName source = clone.source();
    Supplier<CatalogObject> present =
        () -> lookup.exactly(new ObjectName(clone.kind(), source), false).orElseThrow();
    if (clone.kind() == ObjectKind.TABLE) {
      CatalogObject table =
          names
              .<CatalogObject>map(then -> Lookup.requireKind(then.table(source), ObjectKind.TABLE))
              .orElseGet(() -> lookup.table(source));
      Schema schema = lookup.schemaFor(target.name(), target.persistence());
      if (lookup.isFree(schema.oid(), name, target.ifNotExists())) {
        clones.table((Table) table, schema, name, editing.user());
      }
    } else if (clone.kind() == ObjectKind.SCHEMA) {
      Schema schema =
          names.map(then -> then.schema(source)).orElseGet(() -> (Schema) present.get());
      if (schema.isTemporary()) {
        throw SqlError.unsupported("cloning a temporary schema");
      } else if (Definitions.requireFreeSchemaName(editing, name, target.ifNotExists())) {
        clones.container(schema, name, editing.user());
      }
    } else {
      Database database =
          names.map(then -> then.database(source)).orElseGet(() -> (Database) present.get());
      if (transaction.database(name).isPresent()) {
        editing.skipOrFail(target.ifNotExists(), NameSpace.DATABASE.duplicate(name));
      } else {
        clones.container(database, name, editing.user());
      }
    }
  }

  public void restore(HistoryStatement.Restore restore, History.Past past) {
    editing.step(
        () -> {
          Table table = new Lookup(editing).table(restore.table());
          editing.lock(table, LockMode.ACCESS_EXCLUSIVE);
          revivals().restore(table, past, editing.namespace().searchPath());
        });
  }

  public void undrop(HistoryStatement.Undrop undrop) {
    ObjectKind kind = undrop.kind();
    String name = undrop.name().name();
    History.Dropped dropped =
        parents(undrop).stream()
            .flatMap(
                parent -> editing.transaction().history().lastDropped(parent, kind, name).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    SqlError.of(
                        kind.nameSpace().undefinedState(),
                        "no dropped %s \"%s\" is retained",
                        kind,
                        undrop.name()));
    String newName = undrop.newName() == null ? name : undrop.newName().text();
    if (editing
        .namespace()
        .catalog()
        .child(dropped.object().parent(), kind.nameSpace(), newName)
        .isPresent()) {
      throw kind.nameSpace().duplicate(newName).hint("Add RENAME TO with another name.");
    }
    revivals().undrop(dropped, newName);
  }

  private List<Integer> parents(HistoryStatement.Undrop undrop) {
    if (undrop.kind() != ObjectKind.TABLE) {
      return List.of(
          undrop.kind() == ObjectKind.SCHEMA
              ? editing.session().database().oid()
              : CatalogObject.CLUSTER);
    }
    List<Schema> schemas = editing.namespace().searched(undrop.name());
    if (schemas.isEmpty() && !undrop.name().qualifiers().isEmpty()) {
      throw Namespace.missingSchema(undrop.name());
    }
    return schemas.stream().map(Schema::oid).toList();
  }

  private Revivals revivals() {
    return new Revivals(editing.transaction(), editing.session()::notice);
  }
}
