package dev.gannet.coordinator.session;

import dev.gannet.metadata.Database;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A session's schema for temporary objects. It is stored like any other, in the transaction that
 * first needs it, and marked with the epoch of its process so that the collector drops it after a
 * crash.
 */
public final class TemporarySchema {
  private String name = "";
  private int database;

  /** The tables that have had an ON COMMIT action. Some may be gone. */
  private final Set<Integer> watched = new LinkedHashSet<>();

  /** Empty until the session first makes a temporary object. The schema itself may not exist. */
  public String name() {
    return name;
  }

  /** The schema, which is created if it does not exist. */
  public Schema schema(Transaction transaction, Database in, int owner) {
    return find(transaction)
        .orElseGet(
            () -> {
              int oid = transaction.newOid();
              // A rollback to a savepoint may bring a dropped schema back, so the name stays.
              name = name.isEmpty() ? "pg_temp_" + oid : name;
              database = in.oid();
              return transaction.create(
                  new Schema(oid, database, name, owner, transaction.epoch()));
            });
  }

  /** Notes a new table, so that its ON COMMIT is carried out. */
  public void watch(Table table) {
    if (table.isTemporary() && table.persistence() != Table.Persistence.TEMPORARY) {
      watched.add(table.oid());
    }
  }

  void beforeCommit(Transaction transaction) {
    for (int oid : List.copyOf(watched)) {
      Table table = transaction.object(oid, Table.class).orElse(null);
      if (table == null) {
        forgetUnlessInDoubt(transaction, oid);
      } else if (table.persistence() == Table.Persistence.TEMPORARY_DROP) {
        transaction.drop(List.of(table), true, true, List.of());
      } else if (!transaction.contents(table).files().isEmpty()) {
        transaction.replace(
            table, table.edit().storages(List.of(transaction.newStorage())).build());
      }
    }
  }

  /** A table that this transaction dropped is back if the commit fails. */
  private void forgetUnlessInDoubt(Transaction transaction, int oid) {
    if (!transaction.hasCatalogChanges()) {
      watched.remove(oid);
    }
  }

  /** Drops the schema with all that is in it. */
  public void discard(Transaction transaction) {
    find(transaction).ifPresent(schema -> transaction.drop(List.of(schema), true, true, List.of()));
  }

  private Optional<Schema> find(Transaction transaction) {
    return name.isEmpty() ? Optional.empty() : transaction.schema(database, name);
  }
}
