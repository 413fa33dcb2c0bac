package dev.gannet.coordinator.pgcatalog;

import static dev.gannet.core.type.SqlType.*;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.type.ObjectReference;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.View;
import dev.gannet.metadata.sequence.Position;
import dev.gannet.metadata.sequence.SequenceCounters;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** The lists of tables, views, indexes and sequences that people query by hand. */
final class SummaryTables {
  private record Drawn(Placed<Sequence> sequence, SequenceCounters counters) {
    Sequence.Steps steps() {
      return sequence.object().steps();
    }
  }

  private record Counted(Placed<Table> table, Transaction transaction) {
    long sum(ToLongFunction<StoredFile> measure) {
      return transaction.contents(table.object()).files().stream().mapToLong(measure).sum();
    }
  }

  private SummaryTables() {}

  static List<SystemTable<?>> all() {
    return List.of(tables(), views(), materializedViews(), indexes(), sequences(), statistics());
  }

  private static List<Placed<Table>> ofKind(Namespace namespace, ObjectKind kind) {
    return Placed.all(namespace, Table.class).stream()
        .filter(table -> table.object().kind() == kind && !Catalogs.isView(table.object()))
        .toList();
  }

  private static SystemTable<?> tables() {
    return Catalogs.table(12_033, "pg_tables", names -> ofKind(names, ObjectKind.TABLE))
        .column("schemaname", NAME, Placed::schemaName)
        .column("tablename", NAME, Placed::name)
        .column("tableowner", NAME, Placed::ownerName)
        .constant(NAME, null, "tablespace")
        .column("hasindexes", BOOL, row -> !row.object().indexes().isEmpty())
        .constant(BOOL, false, "hasrules")
        .column("hastriggers", BOOL, RelationTables::hasForeignKeys)
        .constant(BOOL, false, "rowsecurity");
  }

  private static SystemTable<?> views() {
    return Catalogs.table(12_028, "pg_views", names -> Placed.all(names, View.class))
        .column("schemaname", NAME, Placed::schemaName)
        .column("viewname", NAME, Placed::name)
        .column("viewowner", NAME, Placed::ownerName)
        .column("definition", TEXT, row -> row.deparser().view(row.object()));
  }

  private static SystemTable<?> materializedViews() {
    return Catalogs.table(
            12_038, "pg_matviews", names -> ofKind(names, ObjectKind.MATERIALIZED_VIEW))
        .column("schemaname", NAME, Placed::schemaName)
        .column("matviewname", NAME, Placed::name)
        .column("matviewowner", NAME, Placed::ownerName)
        .constant(NAME, null, "tablespace")
        .column("hasindexes", BOOL, row -> !row.object().indexes().isEmpty())
        .column("ispopulated", BOOL, row -> !row.object().unpopulated())
        .column("definition", TEXT, row -> row.deparser().view(row.object()));
  }

  private static SystemTable<?> indexes() {
    return Catalogs.table(12_043, "pg_indexes", names -> Placed.all(names, Index.class))
        .column("schemaname", NAME, Placed::schemaName)
        .column("tablename", NAME, row -> row.whole().name())
        .column("indexname", NAME, Placed::name)
        .constant(NAME, null, "tablespace")
        .column("indexdef", TEXT, row -> row.deparser().index(row.object()));
  }

  private static SystemTable<?> sequences() {
    return new SystemTable<>(
            12_048,
            SystemSchema.PG_CATALOG,
            "pg_sequences",
            (session, names) ->
                Placed.all(names, Sequence.class).stream()
                    .map(placed -> new Drawn(placed, session.transaction().metadata().sequences()))
                    .toList(),
            List.of())
        .column("schemaname", NAME, row -> row.sequence().schemaName())
        .column("sequencename", NAME, row -> row.sequence().name())
        .column("sequenceowner", NAME, row -> row.sequence().ownerName())
        .column(
            "data_type",
            SqlType.of(TypeKind.REGTYPE),
            row -> new ObjectReference(row.steps().type().oid(), row.steps().type().displayName()))
        .column("start_value", INT8, row -> row.steps().start())
        .column("min_value", INT8, row -> row.steps().min())
        .column("max_value", INT8, row -> row.steps().max())
        .column("increment_by", INT8, row -> row.steps().increment())
        .column("cycle", BOOL, row -> row.steps().cycle())
        .column("cache_size", INT8, row -> row.steps().cache())
        .column(
            "last_value",
            INT8,
            row ->
                Optional.of(row.counters().position(row.sequence().object()))
                    .filter(Position::called)
                    .map(Position::last));
  }

  /** Only the counts of rows are known; Gannet does not count what is done to a table. */
  private static SystemTable<?> statistics() {
    return new SystemTable<>(
            12_165,
            SystemSchema.PG_CATALOG,
            "pg_stat_user_tables",
            (session, names) ->
                Placed.all(names, Table.class).stream()
                    .filter(table -> !SystemTable.isSystem(table.oid()))
                    .map(table -> new Counted(table, session.transaction().metadata()))
                    .toList(),
            List.of())
        .column("relid", OID, row -> row.table().oid())
        .column("schemaname", NAME, row -> row.table().schemaName())
        .column("relname", NAME, row -> row.table().name())
        .constant(
            INT8,
            null,
            "seq_scan",
            "seq_tup_read",
            "idx_scan",
            "idx_tup_fetch",
            "n_tup_ins",
            "n_tup_upd",
            "n_tup_del")
        .column("n_live_tup", INT8, row -> row.sum(StoredFile::liveRows))
        .column("n_dead_tup", INT8, row -> row.sum(file -> file.deleted().getLongCardinality()))
        .constant(
            TIMESTAMPTZ,
            null,
            "last_vacuum",
            "last_autovacuum",
            "last_analyze",
            "last_autoanalyze");
  }
}
