package dev.gannet.coordinator.pgcatalog;

import static dev.gannet.coordinator.calls.SessionFunction.*;
import static dev.gannet.core.type.TypeKind.*;

import dev.gannet.coordinator.calls.Caller;
import dev.gannet.coordinator.calls.SessionFunction;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/** The sizes of tables and databases: the bytes of their committed files, without their history. */
final class SizeFunctions {
  private static final List<String> UNITS = List.of("bytes", "kB", "MB", "GB", "TB", "PB");

  /** A size is shown in the first unit in which it is less than this. */
  private static final BigDecimal LIMIT = BigDecimal.valueOf(10 * 1024);

  private SizeFunctions() {}

  static List<SessionFunction> all() {
    return List.of(
        changing("pg_relation_size", SqlType.INT8, SizeFunctions::relation, REGCLASS),
        changing("pg_table_size", SqlType.INT8, SizeFunctions::relation, REGCLASS),
        changing("pg_total_relation_size", SqlType.INT8, SizeFunctions::relation, REGCLASS),
        stable(
            "pg_indexes_size",
            SqlType.INT8,
            (caller, row) -> caller.namespace().inDatabase((Long) row.getFirst()).map(_ -> 0),
            REGCLASS),
        changing("pg_database_size", SqlType.INT8, SizeFunctions::database, OID),
        changing("pg_database_size", SqlType.INT8, SizeFunctions::database, NAME),
        stable(
            "pg_size_pretty",
            SqlType.TEXT,
            (_, row) -> pretty(BigDecimal.valueOf((Long) row.getFirst())),
            INT8),
        stable(
            "pg_size_pretty",
            SqlType.TEXT,
            (_, row) ->
                row.getFirst() instanceof Numeric size && size.isFinite()
                    ? pretty(size.decimal())
                    : row.getFirst() + " bytes",
            NUMERIC));
  }

  private static Object relation(Caller caller, List<Object> row) {
    return caller
        .namespace()
        .inDatabase((Long) row.getFirst())
        .map(relation -> bytes(caller, relation));
  }

  private static Object database(Caller caller, List<Object> row) {
    Catalog catalog = caller.namespace().catalog();
    Optional<Database> database =
        row.getFirst() instanceof Long oid
            ? catalog.object(oid.intValue(), Database.class)
            : catalog.database(row.getFirst().toString());
    return bytes(
        caller,
        database.orElseThrow(() -> NameSpace.DATABASE.undefined(row.getFirst().toString())));
  }

  private static long bytes(Caller caller, CatalogObject object) {
    try (Transaction committed = caller.session().transaction().aside()) {
      return committed.object(object.oid()).map(stored -> bytes(committed, stored)).orElse(0L);
    }
  }

  private static long bytes(Transaction committed, CatalogObject object) {
    return object instanceof Table table
        ? committed.contents(table).files().stream().mapToLong(file -> file.data().bytes()).sum()
        : committed.children(object.oid()).stream()
            .mapToLong(child -> bytes(committed, child))
            .sum();
  }

  private static String pretty(BigDecimal bytes) {
    int unit = 0;
    BigDecimal size = bytes;
    while (size.abs().compareTo(LIMIT) >= 0 && unit < UNITS.size() - 1) {
      unit++;
      size = bytes.divide(BigDecimal.valueOf(1L << (10 * unit)), 0, RoundingMode.HALF_UP);
    }
    return size.toPlainString() + " " + UNITS.get(unit);
  }
}
