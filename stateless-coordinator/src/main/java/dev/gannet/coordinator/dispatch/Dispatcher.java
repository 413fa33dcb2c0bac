package dev.gannet.coordinator.dispatch;

import static java.util.Objects.requireNonNull;

import dev.gannet.bus.ForwardBus;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.TableScan;
import dev.gannet.coordinator.optimizer.TableStatistics;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.resources.Demand;
import dev.gannet.resources.Grant;
import dev.gannet.resources.Liveness;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Runs the queries of one coordinator. Any thread may call it. */
public final class Dispatcher {
  /** A query's number is its coordinator's epoch, followed by so many bits that count. */
  private static final int QUERY_COUNT_BITS = 36;

  private static final Grant NO_EXECUTORS = new Grant(List.of(), "the query reads no table");

  /** With so much for each executor, a query takes long enough for a loss to be likely and dear. */
  private static final long LONG_QUERY_BYTES = 8L << 30;

  private static final double LONG_QUERY_WORK = 1e9;

  /** With checkpoints, a larger result would reach the client only after it was all stored. */
  private static final double SMALL_RESULT_ROWS = 100_000;

  private final Launcher launcher;
  private final AtomicLong queries;
  private final StatisticsCache statistics = new StatisticsCache();

  /**
   * Starts to serve executors' calls to {@code self}.
   *
   * @param localExecutor runs queries that read no table, and final merges
   * @param epoch the metadata service's, which no other coordinator has
   */
  public Dispatcher(
      Rpc rpc, ForwardBus bus, NodeId self, NodeId localExecutor, long epoch, Liveness liveness) {
    launcher = new Launcher(rpc, bus, liveness, self, localExecutor);
    queries = new AtomicLong(epoch << QUERY_COUNT_BITS);
    bus.register(self);
    rpc.serve(self, launcher);
  }

  static long epochOf(long query) {
    return query >>> QUERY_COUNT_BITS;
  }

  /** What the optimizer should believe about a table, as a transaction sees it. */
  public TableStatistics statistics(Transaction transaction, int tableOid) {
    Table table = table(transaction, tableOid);
    return statistics(table, transaction.contents(table).files());
  }

  /** What the optimizer should believe about a table that has these files. */
  public TableStatistics statistics(Table table, List<StoredFile> files) {
    return statistics.of(table, files);
  }

  static Table table(Transaction transaction, int oid) {
    return transaction
        .object(oid)
        .map(Table.class::cast)
        .orElseThrow(
            () ->
                SqlError.of(SqlState.UNDEFINED_TABLE, "relation with OID %d does not exist", oid));
  }

  /** Decides what a query would read and where it would run, without running it. */
  public PlacedQuery place(QueryRequest request) {
    return place(request, request.grants()::preview);
  }

  private PlacedQuery place(QueryRequest request, Function<Demand, Grant> granting) {
    LogicalPlan plan = request.plan();
    Map<Integer, PrunedScan> scans = new LinkedHashMap<>();
    for (TableScan scan : plan.scans()) {
      List<StoredFile> files = request.files().of(scan);
      double rows = requireNonNull(plan.rows().get(scan.id()));
      scans.put(scan.id(), PrunedScan.of(scan, request.parameters(), files, rows));
    }
    Grant grant = NO_EXECUTORS;
    if (plan.needsExecutors()) {
      List<Demand.Read> reads =
          scans.values().stream().flatMap(scan -> scan.reads().stream()).toList();
      grant =
          granting.apply(
              new Demand(reads, rowsGiven(plan), isLoad(plan.root()), request.executors()));
    }
    return PlacedQuery.of(
        request, grant, scans, reasonToCheckpoint(request, grant, scans).isPresent());
  }

  /** A COPY has none: its input is kept in segments. */
  private static Optional<String> reasonToCheckpoint(
      QueryRequest request, Grant grant, Map<Integer, PrunedScan> scans) {
    if (grant.executors().isEmpty() || isLoad(request.plan().root())) {
      return Optional.empty();
    }
    return switch (request.checkpoints()) {
      case OFF -> Optional.empty();
      case ON -> Optional.of("checkpoints is on");
      case AUTO ->
          Optional.of("it is expected to be long")
              .filter(_ -> isWorthCheckpoints(request, grant, scans));
    };
  }

  private static boolean isWorthCheckpoints(
      QueryRequest request, Grant grant, Map<Integer, PrunedScan> scans) {
    // Executors of this process are not lost without it.
    if (grant.executors().getFirst().control() == null) {
      return false;
    }
    LogicalPlan plan = request.plan();
    int executors = grant.executors().size();
    long bytes =
        scans.values().stream()
            .flatMap(scan -> scan.reads().stream())
            .mapToLong(Demand.Read::bytes)
            .sum();
    return (bytes / executors > LONG_QUERY_BYTES || rowsGiven(plan) / executors > LONG_QUERY_WORK)
        && (request.destination() instanceof Destination.Table
            || plan.rows().getOrDefault(plan.root().id(), 0.0) <= SMALL_RESULT_ROWS);
  }

  /** Unlike the plan's own work, this leaves out what scans read: that counts after pruning. */
  private static double rowsGiven(LogicalPlan plan) {
    return plan.rows().values().stream().mapToDouble(Double::doubleValue).sum();
  }

  private static boolean isLoad(PlanNode node) {
    return node instanceof PlanNode.CopyInput
        || (node instanceof PlanNode.Unary unary && isLoad(unary.input()));
  }

  /** Starts a query, which the caller must close. */
  public RunningQuery start(QueryRequest request) {
    List<Grant> acquired = new ArrayList<>();
    try {
      PlacedQuery placed =
          place(
              request,
              demand -> {
                acquired.add(request.grants().acquire(demand));
                return acquired.getFirst();
              });
      return start(new Attempts(launcher, request, placed, queries.incrementAndGet()));
    } catch (RuntimeException | StackOverflowError e) {
      acquired.forEach(request.grants()::release);
      throw e;
    }
  }

  private static RunningQuery start(Attempts attempts) {
    QueryRequest request = attempts.request;
    if (isLoad(request.plan().root())) {
      boolean spooled = attempts.isRemote() || request.checkpoints() == CheckpointMode.ON;
      return new RunningQuery(attempts, null, new CopyRun(attempts, spooled));
    }
    PlacedQuery placed = attempts.placed();
    Optional<String> checkpoints = reasonToCheckpoint(request, placed.grant(), placed.scans());
    return new RunningQuery(attempts, new QueryRun(attempts, checkpoints), null);
  }
}
