package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.ParsedStatement;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.RowLock;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.View;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** LOCK, and the table locks that stand in for those of SELECT FOR UPDATE on rows. */
final class LockCommands {
  private final Session session;
  private final Engine engine;

  LockCommands(Session session, Engine engine) {
    this.session = session;
    this.engine = engine;
  }

  Command lock(Statement.Lock lock) {
    return Command.utility(
        "LOCK TABLE",
        () -> {
          session.transaction().requireBlock("LOCK TABLE");
          session
              .transaction()
              .beforeSnapshot(() -> lock.tables().forEach(name -> lock(name, lock)));
        });
  }

  private void lock(QualifiedName name, Statement.Lock lock) {
    SchemaObject named =
        engine.namespace().readable(new QualifiedName(name.parts(), SqlError.NO_POSITION));
    if (named.kind() == ObjectKind.MATERIALIZED_VIEW) {
      throw SqlError.of(SqlState.WRONG_OBJECT_TYPE, "cannot lock relation \"%s\"", named.name())
          .detail("This operation is not supported for materialized views.");
    }
    for (SchemaObject relation : withAllThatItReads(named)) {
      if (!lock.noWait()) {
        session.locks().lock(relation, lock.mode());
      } else if (!session.locks().tryLock(relation, lock.mode())) {
        throw SqlError.of(
            SqlState.LOCK_NOT_AVAILABLE,
            "could not obtain lock on relation \"%s\"",
            relation.name());
      }
    }
  }

  /** A command that first takes the locks that its queries ask for. */
  Command withRowLocks(ParsedStatement parsed, Command command) {
    if (parsed.rowLocks().isEmpty() || parsed.statement() instanceof Statement.Explain) {
      return command;
    }
    return new Command(
        command.parameterTypes(),
        command.columns(),
        command.isQuery(),
        values -> {
          parsed.rowLocks().forEach(this::lockRows);
          return command.run(values);
        });
  }

  private void lockRows(RowLock lock) {
    // A name that is no relation's is that of a WITH query.
    if (engine.namespace().object(NameSpace.RELATION, lock.relation()).orElse(null)
        instanceof SchemaObject named) {
      for (SchemaObject relation : withAllThatItReads(named)) {
        if (relation instanceof Table table) {
          session.transaction().requireWritable("SELECT " + lock.clause(), table);
          session
              .locks()
              .forRows(
                  table,
                  lock.exclusive() ? LockMode.FOR_UPDATE : LockMode.FOR_SHARE,
                  !lock.noWait());
        }
      }
    }
  }

  /** System tables have no writers, so they need no locks. */
  private List<SchemaObject> withAllThatItReads(SchemaObject first) {
    Catalog catalog = session.transaction().metadata();
    Set<Integer> seen = new HashSet<>(Set.of(first.oid()));
    List<SchemaObject> found =
        new ArrayList<>(SystemTable.isSystem(first.oid()) ? List.of() : List.of(first));
    for (int i = 0; i < found.size(); i++) {
      if (found.get(i) instanceof View view) {
        view.dependencies().stream()
            .map(need -> need.on().oid())
            .filter(seen::add)
            .flatMap(oid -> catalog.object(oid, SchemaObject.class).stream())
            .forEach(found::add);
      }
    }
    return found;
  }
}
