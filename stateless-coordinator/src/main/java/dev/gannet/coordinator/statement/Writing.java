package dev.gannet.coordinator.statement;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.BoundWrite;
import dev.gannet.coordinator.dispatch.QueryRequest;
import dev.gannet.coordinator.dispatch.TableFiles;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.TableScan;
import dev.gannet.coordinator.optimizer.TableStatistics;
import dev.gannet.coordinator.session.Session;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.WriteTarget;
import dev.gannet.core.storage.WriteResult;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * One execution of a statement that writes. Each write runs when a scan first needs its rows, or
 * else at the end, and only then do the tables change: so every part reads them as they were.
 */
final class Writing implements TableFiles {
  /** Does the work of one write. */
  interface Runner {
    WriteResult run(BoundWrite write, QueryRequest request);
  }

  private final Session session;
  private final Engine engine;
  private final QueryPlan statement;
  private final List<Expr.Literal> parameters;
  private final boolean takesEffect;
  private final Runner runner;
  private final StatementTables tables;

  /** By the id of the write. */
  private final Map<Integer, LogicalPlan> plans = new HashMap<>();

  private final Map<Integer, WriteResult> results = new HashMap<>();

  /** By table OID. */
  private final Map<Integer, WriteResult> changes = new LinkedHashMap<>();

  /** Takes the statement's locks, unless it is only to be described, and plans its writes. */
  Writing(
      Session session,
      Engine engine,
      QueryPlan statement,
      List<Expr.Literal> parameters,
      boolean takesEffect,
      Runner runner) {
    this.session = session;
    this.engine = engine;
    this.statement = statement;
    this.parameters = parameters;
    this.takesEffect = takesEffect;
    this.runner = runner;
    if (takesEffect) {
      writes().stream()
          .map(BoundWrite::table)
          .filter(Objects::nonNull)
          .forEach(
              table -> session.transaction().requireWritable(statement.query().command(), table));
      // A fixed order keeps two such statements from deadlocking.
      writes().stream()
          .filter(write -> write.table() != null)
          .sorted(
              Comparator.comparingInt((BoundWrite write) -> requireNonNull(write.table()).oid())
                  .thenComparing(BoundWrite::access, Comparator.reverseOrder()))
          .forEach(this::lock);
    }
    tables = engine.tables();
    writes().forEach(write -> plans.put(write.id(), statement.of(write).plan(this::statistics)));
  }

  /** An execution that is not watched. */
  static Writing of(
      Session session, Engine engine, QueryPlan statement, List<Expr.Literal> parameters) {
    return new Writing(
        session, engine, statement, parameters, true, (_, request) -> engine.write(request));
  }

  private List<BoundWrite> writes() {
    return statement.query().writes();
  }

  private void lock(BoundWrite write) {
    Table table = requireNonNull(write.table());
    switch (write.access()) {
      case SMALL_APPEND -> {
        // Without its lock it may have to run again, which it cannot once it has sent rows.
        if (statement.query().returnsRows()) {
          session.locks().forAppend(table);
        } else {
          session.locks().forSmallAppend(table);
        }
      }
      case APPEND -> session.locks().forAppend(table);
      case UPDATE -> session.locks().forUpdate(table);
      case UPSERT -> session.locks().forUpsert(table);
    }
  }

  /**
   * Makes all the changes.
   *
   * @return the query of the statement's result, which sees none of them; if it has a result
   */
  Optional<QueryRequest> finish(Destination destination) {
    statement.query().mainWrite().ifPresent(this::result);
    Optional<QueryRequest> query =
        statement.query().returnsRows()
            ? Optional.of(request(statement.plan(this::statistics), destination))
            : Optional.empty();
    writes().stream().filter(write -> write.table() != null).forEach(this::result);
    if (takesEffect) {
      changes.forEach(this::apply);
    }
    return query;
  }

  /** The command tag, once it has finished, given the rows that the client was sent. */
  String tag(long rowsSent) {
    String command = statement.query().command();
    long rows = statement.query().mainWrite().map(write -> result(write).rows()).orElse(rowsSent);
    return command + (command.equals("INSERT") ? " 0 " : " ") + rows;
  }

  private WriteResult result(BoundWrite write) {
    WriteResult result = results.get(write.id());
    if (result == null) {
      LogicalPlan plan = requireNonNull(plans.get(write.id()));
      // The writes that it reads come first, and may change rows that it must then leave alone.
      TableFiles files = resolve(plan);
      result =
          runner.run(
              write,
              engine.request(
                  plan,
                  parameters,
                  statement.query().sessionValues(),
                  new Destination.Table(target(write)),
                  files));
      results.put(write.id(), result);
      if (write.table() != null) {
        changes.merge(write.table().oid(), result, WriteResult::plus);
      }
    }
    return result;
  }

  private WriteTarget target(BoundWrite write) {
    Table table = write.table();
    // Rows that are only kept lie beside those of any table that the statement changes.
    Table host =
        table != null
            ? table
            : writes().stream()
                .map(BoundWrite::table)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    return new WriteTarget(
        write.rules(),
        takesEffect ? transaction().writePrefix(host) : "",
        engine.keeping(),
        table == null
            ? Map.of()
            : changes.getOrDefault(table.oid(), WriteResult.NOTHING).deletes());
  }

  private QueryRequest request(LogicalPlan plan, Destination destination) {
    return engine.request(
        plan, parameters, statement.query().sessionValues(), destination, resolve(plan));
  }

  /** Settles now which files a plan's scans will read. */
  private TableFiles resolve(LogicalPlan plan) {
    Map<Integer, List<StoredFile>> byScan = new HashMap<>();
    plan.scans().forEach(scan -> byScan.put(scan.id(), of(scan)));
    return scan -> requireNonNull(byScan.get(scan.id()));
  }

  @Override
  public List<StoredFile> of(TableScan scan) {
    if (!plans.containsKey(scan.tableOid())) {
      return tables.of(scan);
    }
    BoundWrite source =
        writes().stream().filter(write -> write.id() == scan.tableOid()).findFirst().orElseThrow();
    List<StoredFile> files = new ArrayList<>();
    result(source).returned().forEach(file -> files.add(new StoredFile(files.size() + 1, file)));
    return files;
  }

  private TableStatistics statistics(int oid) {
    LogicalPlan source = plans.get(oid);
    return source == null
        ? tables.statistics(oid)
        : new TableStatistics(
            Math.round(requireNonNull(source.rows().get(source.root().id()))), Map.of());
  }

  private void apply(int oid, WriteResult result) {
    List<BoundWrite> writers =
        writes().stream()
            .filter(write -> write.table() != null && write.table().oid() == oid)
            .toList();
    BoundWrite first = writers.getFirst();
    Table table = requireNonNull(first.table());
    if (!result.files().isEmpty()) {
      transaction().probeBeforeCopying(table, result.deletes().keySet());
    }
    if (!result.deletes().isEmpty()) {
      transaction().delete(table, result.deleteBitmaps());
    }
    // What one write has ruled out, another may have brought about.
    List<Index> keys = writers.size() == 1 ? first.keys() : table.uniqueIndexes();
    new UniqueKeys(engine, table)
        .append(result.files(), keys, first.access() == BoundWrite.Access.UPSERT);
  }

  private Transaction transaction() {
    return engine.transaction();
  }
}
