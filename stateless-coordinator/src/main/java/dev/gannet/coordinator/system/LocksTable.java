package dev.gannet.coordinator.system;

import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.TableLock;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code pg_locks}: the locks that the transactions of every coordinator hold or wait for. */
public final class LocksTable {
  private static final int OID = 12_073;

  private record Row(TableLock lock, @Nullable Integer database) {
    boolean isOnName() {
      return lock.relation() < 0;
    }
  }

  private LocksTable() {}

  public static SystemTable<?> of(Supplier<List<TableLock>> locks) {
    return SystemTable.of(
            OID,
            SystemSchema.PG_CATALOG,
            "pg_locks",
            session -> rows(locks.get(), session.transaction().metadata()))
        .column("locktype", SqlType.TEXT, row -> row.isOnName() ? "object" : "relation")
        .column("database", SqlType.OID, Row::database)
        .column("relation", SqlType.OID, row -> row.isOnName() ? null : row.lock().relation())
        .column("page", SqlType.INT4, _ -> null)
        .column("tuple", SqlType.INT2, _ -> null)
        .column("virtualxid", SqlType.TEXT, _ -> null)
        .column("transactionid", SqlType.INT8, _ -> null)
        .column("classid", SqlType.OID, _ -> null)
        .column("objid", SqlType.OID, _ -> null)
        .column("objsubid", SqlType.INT2, _ -> null)
        .column(
            "virtualtransaction",
            SqlType.TEXT,
            row -> row.lock().epoch() + "/" + row.lock().transaction())
        .column(
            "pid", SqlType.INT4, row -> row.lock().processId() == 0 ? null : row.lock().processId())
        .column("mode", SqlType.TEXT, row -> row.lock().mode().displayName())
        .column("granted", SqlType.BOOL, row -> row.lock().granted())
        .column("fastpath", SqlType.BOOL, _ -> false)
        .column(
            "waitstart",
            SqlType.TIMESTAMPTZ,
            row -> row.lock().granted() ? null : row.lock().requested());
  }

  private static List<Row> rows(List<TableLock> locks, Catalog catalog) {
    return locks.stream()
        .map(
            lock ->
                new Row(
                    lock,
                    catalog
                        .object(lock.relation())
                        .flatMap(relation -> catalog.object(relation.parent()))
                        .map(CatalogObject::parent)
                        .orElse(null)))
        .toList();
  }
}
