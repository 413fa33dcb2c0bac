package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.Binder;
import dev.gannet.coordinator.compaction.Compactor;
import dev.gannet.coordinator.compaction.Effort;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.HistoryStatement;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.coordinator.syntax.Statement.Option;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.collect.Collector;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** VACUUM: compacts tables, and then collects the whole cluster's garbage. */
final class VacuumCommand {
  private final Services services;
  private final Session session;
  private final Engine engine;

  VacuumCommand(Services services, Session session, Engine engine) {
    this.services = services;
    this.session = session;
    this.engine = engine;
  }

  void run(HistoryStatement.Vacuum vacuum) {
    Set<String> flags = flags(vacuum.options());
    if (!flags.contains("analyze")
        && vacuum.targets().stream().anyMatch(target -> !target.columns().isEmpty())) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED,
          "ANALYZE option must be specified when a column list is provided");
    }
    session.transaction().requireAlone(vacuum.tag());
    List<Table> tables =
        vacuum.targets().isEmpty()
            ? allTables()
            : vacuum.targets().stream().flatMap(target -> table(target).stream()).toList();
    Compactor.Client client =
        new Compactor.Client(engine.grants(), session.waiter(), session.interrupts());
    Consumer<String> report =
        flags.contains("verbose")
            ? text -> session.notice(SqlError.of(SqlState.SUCCESSFUL_COMPLETION, "%s", text))
            : _ -> {};
    try {
      for (Table table : tables) {
        Compactor.Result result =
            services
                .compactor()
                .compact(
                    table.oid(), flags.contains("full") ? Effort.FULL : Effort.THOROUGH, client);
        report.accept(
            "compacted \"%s\": %d files rewritten as %d"
                .formatted(table.name(), result.inputs(), result.outputs()));
      }
    } catch (SqlError e) {
      if (e.state() != SqlState.DISK_FULL) {
        throw e;
      }
      // Collecting is what may make room.
      warn("could not compact: " + e.getMessage());
    }
    // Its own snapshot would hold back the collector. Until here, grants needed its catalog.
    session.transaction().finishImplicit();
    collect(report);
  }

  private void collect(Consumer<String> report) {
    try {
      Collector.Freed freed = services.collector().collect(session.interrupts()::check);
      report.accept("deleted %d objects of %d bytes".formatted(freed.objects(), freed.bytes()));
    } catch (SqlError e) {
      if (e.state() != SqlState.OBJECT_IN_USE) {
        throw e;
      }
      warn("not collecting garbage: " + e.getMessage());
    }
  }

  /**
   * The options that are on. Those that tune PostgreSQL's heap and indexes have nothing to act on.
   */
  private static Set<String> flags(List<Option> options) {
    Set<String> flags = new HashSet<>();
    for (Option option : options) {
      switch (option.name()) {
        case "full",
            "verbose",
            "analyze",
            "freeze",
            "disable_page_skipping",
            "skip_locked",
            "process_main",
            "process_toast",
            "truncate",
            "skip_database_stats",
            "only_database_stats" -> {
          if (Options.flag(option)) {
            flags.add(option.name());
          }
        }
        case "parallel", "buffer_usage_limit" -> Options.text(option);
        case "index_cleanup" -> {}
        default -> throw Options.unrecognized("VACUUM", option);
      }
    }
    return flags;
  }

  private List<Table> allTables() {
    Transaction transaction = engine.transaction();
    return transaction.children(session.database().oid(), Schema.class).stream()
        .filter(
            schema ->
                !schema.isTemporary()
                    || schema.name().equals(session.transaction().temporary().name()))
        .flatMap(schema -> transaction.children(schema.oid(), Table.class).stream())
        .toList();
  }

  private Optional<Table> table(Statement.AnalyzeTarget target) {
    SchemaObject relation = engine.namespace().readable(target.table());
    if (relation instanceof Table table) {
      Binder.columns(table, target.columns());
      return Optional.of(table).filter(stored -> !SystemTable.isSystem(stored.oid()));
    }
    warn(
        "skipping \""
            + relation.name()
            + "\" --- cannot vacuum non-tables or special system tables");
    return Optional.empty();
  }

  private void warn(String message) {
    session.warn(SqlError.of(SqlState.WARNING, "%s", message));
  }
}
