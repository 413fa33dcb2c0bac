package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.binder.DefinitionBinder;
import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.session.StaleBinding;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Comment;
import dev.gannet.metadata.DropReach;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.Role;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One session's means of changing the catalog. */
record Editing(Session session, Supplier<Namespace> names, RowWork rows) {
  Transaction transaction() {
    return session.transaction().metadata();
  }

  Namespace namespace() {
    return names.get();
  }

  DefinitionBinder binder() {
    return new DefinitionBinder(namespace());
  }

  SqlType type(TypeName name) {
    return binder().type(name);
  }

  /** The OID of the current role. */
  int user() {
    return role(null).oid();
  }

  /** A role by its name, or with null the current one. */
  Role role(@Nullable Name name) {
    return Role.named(transaction(), name == null ? session.identity().role() : name.text());
  }

  void notice(SqlState state, String message) {
    session.notice(SqlError.of(state, "%s", message));
  }

  /** Says what IF EXISTS or IF NOT EXISTS has kept from being an error, or else raises it. */
  void skipOrFail(boolean skip, SqlError error) {
    if (!skip) {
      throw error;
    }
    boolean duplicate = error.state().name().startsWith("DUPLICATE");
    notice(
        duplicate ? error.state() : SqlState.SUCCESSFUL_COMPLETION,
        error.getMessage() + ", skipping");
  }

  /** Locks an object, or the table that it is a part of. Only a {@link #step} may. */
  void lock(CatalogObject object, LockMode mode) {
    session
        .locks()
        .lock(
            object instanceof CatalogObject.Part part
                ? transaction().object(part.whole()).orElseThrow()
                : object,
            mode);
  }

  /**
   * Runs work that finds its objects, locks them and only then changes something. If the catalog
   * has changed by the time it has a lock, it starts over, and so finds what a name means by then.
   */
  void step(Runnable work) {
    boolean done = false;
    while (!done) {
      try {
        work.run();
        done = true;
      } catch (StaleBinding e) {
        session.interrupts().check();
      }
    }
  }

  Table table(int oid) {
    return transaction().object(oid, Table.class).orElseThrow();
  }

  List<Sequence> sequencesOf(Table table) {
    return transaction().dependents(table.oid()).stream()
        .filter(Sequence.class::isInstance)
        .map(Sequence.class::cast)
        .toList();
  }

  /** Drops objects, once nobody else holds a lock on anything that goes or changes with them. */
  void drop(List<? extends CatalogObject> objects, boolean ifExists, boolean cascade) {
    lockReach(objects.stream().map(CatalogObject::address).toList(), cascade);
    transaction()
        .drop(objects, ifExists, cascade, namespace().searchPath())
        .ifPresent(session::notice);
  }

  void dropColumn(Table table, StoredColumn column, boolean cascade) {
    lockReach(List.of(Address.ofColumn(table.oid(), column.id())), cascade);
    transaction()
        .dropColumn(table, column, cascade, namespace().searchPath())
        .ifPresent(session::notice);
  }

  private void lockReach(List<Address> targets, boolean cascade) {
    for (Address address : cascade ? new DropReach(transaction(), targets).all() : targets) {
      transaction()
          .object(address.oid())
          .filter(
              object ->
                  targets.contains(address)
                      || !(object instanceof Comment || object instanceof Sequence))
          .ifPresent(object -> lock(object, LockMode.ACCESS_EXCLUSIVE));
    }
  }

  static StoredColumn column(SchemaObject relation, Name name) {
    return relation.column(name.text()).orElseThrow(() -> missingColumn(relation, name));
  }

  static SqlError missingColumn(SchemaObject relation, Name name) {
    return SqlError.of(
        SqlState.UNDEFINED_COLUMN,
        "column \"%s\" of relation \"%s\" does not exist",
        name.text(),
        relation.name());
  }
}
