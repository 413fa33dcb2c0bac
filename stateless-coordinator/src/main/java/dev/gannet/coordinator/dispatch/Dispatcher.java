package dev.gannet.coordinator.dispatch;

import static java.util.Objects.requireNonNull;

import dev.gannet.bus.ForwardBus;
import dev.gannet.coordinator.optimizer.DistributedPlan;
import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.TableScan;
import dev.gannet.coordinator.optimizer.TableStatistics;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.CoordinatorCalls;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.control.Stage;
import dev.gannet.core.control.Task;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.storage.Split;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.resources.Demand;
import dev.gannet.resources.Grant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Runs the queries of one coordinator. Any thread may call it. */
public final class Dispatcher {
  /** A query's number is its coordinator's epoch, followed by so many bits that count. */
  private static final int QUERY_COUNT_BITS = 36;

  private static final Grant NO_EXECUTORS = new Grant(List.of(), "the query reads no table");

  private final Rpc rpc;
  private final ForwardBus bus;

  private final NodeId self;
  private final NodeId localExecutor;
  private final AtomicLong queries;
  private final StatisticsCache statistics = new StatisticsCache();
  private final Map<Attempt, Map<Integer, SplitQueues>> splits = new ConcurrentHashMap<>();

  /**
   * Starts to serve executors' calls to {@code self}.
   *
   * @param localExecutor runs queries that read no table, and final merges
   * @param epoch the metadata service's, which no other coordinator has
   */
  public Dispatcher(Rpc rpc, ForwardBus bus, NodeId self, NodeId localExecutor, long epoch) {

    this.rpc = rpc;
    this.bus = bus;

    this.self = self;
    this.localExecutor = localExecutor;
    queries = new AtomicLong(epoch << QUERY_COUNT_BITS);
    CoordinatorCalls calls = this::nextSplit;
    bus.register(self);
    rpc.serve(self, calls);
  }

  /** What the optimizer should believe about a table, as a transaction sees it. */
  public TableStatistics statistics(Transaction transaction, int tableOid) {
    Table table = table(transaction, tableOid);
    return statistics.of(table, transaction.contents(table).files());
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
    return new PlacedQuery(
        plan.distribute(grant.executors().size(), request.destination()), grant, scans);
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
    PlacedQuery placed = place(request, request.grants()::acquire);
    Attempt attempt = new Attempt(queries.incrementAndGet(), 0);
    Map<Integer, SplitQueues> queues = new HashMap<>();
    Map<Integer, Integer> splitCounts = new HashMap<>();
    placed
        .scans()
        .forEach(
            (id, scan) -> {
              queues.put(id, new SplitQueues(scan.reads(), readers(placed.grant())));
              splitCounts.put(id, scan.reads().size());
            });
    List<Stage> stages =
        placed.plan().slices().stream().map(slice -> stage(slice, placed)).toList();
    Task task =
        new Task(attempt, self, stages, request.parameters(), splitCounts, request.batchRows());
    splits.put(attempt, queues);
    ForwardBus.Hold streams = bus.hold(attempt, _ -> {});
    return new RunningQuery(
        placed,
        task,
        bus,
        new TaskGroup(rpc, task),
        () -> {
          splits.remove(attempt);
          streams.close();
          request.grants().release(placed.grant());
        });
  }

  private Grant readers(Grant grant) {
    return grant.executors().isEmpty() ? new Grant(List.of(localExecutor), grant.reason()) : grant;
  }

  private Stage stage(DistributedPlan.Slice slice, PlacedQuery placed) {
    DistributedPlan.Site consumer =
        slice.consumer() == DistributedPlan.CLIENT
            ? DistributedPlan.Site.COORDINATOR
            : placed.plan().slice(slice.consumer()).site();
    return new Stage(
        slice.fragment(), nodes(slice.site(), placed.grant()), nodes(consumer, placed.grant()));
  }

  private List<NodeId> nodes(DistributedPlan.Site site, Grant grant) {
    return switch (site) {
      case ALL_EXECUTORS -> grant.executors();
      case ONE_EXECUTOR -> List.of(grant.executors().getFirst());
      case LOCAL_EXECUTOR -> List.of(localExecutor);
      case COORDINATOR -> List.of(self);
    };
  }

  private CompletableFuture<Optional<Split>> nextSplit(Attempt attempt, int scan, NodeId executor) {
    SplitQueues queues = splits.getOrDefault(attempt, Map.of()).get(scan);
    // "No more splits" would pass part of a table off as the whole.
    return queues == null
        ? CompletableFuture.failedFuture(
            SqlError.internal("%s has no running scan %d", attempt, scan))
        : CompletableFuture.completedFuture(queues.next(executor));
  }
}
