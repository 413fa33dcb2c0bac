package dev.gannet.coordinator.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.bus.InProcessBus;
import dev.gannet.bus.Inbox;
import dev.gannet.bus.Outbox;
import dev.gannet.bus.StreamId;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.Optimizer;
import dev.gannet.coordinator.optimizer.TableScan;
import dev.gannet.coordinator.optimizer.TableStatistics;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.CacheReport;
import dev.gannet.core.control.ExecutorCalls;
import dev.gannet.core.control.InProcessRpc;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.OperatorProfile;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.control.Splits;
import dev.gannet.core.control.Task;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.WriteTarget;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.ColumnStatistics;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.DistinctSketch;
import dev.gannet.core.storage.Split;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.storage.WriteResult;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.BatchCodec;
import dev.gannet.core.vector.Scratch;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.MetadataService;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.jdbc.JdbcKeyValueStore;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.objectstore.DirectoryObjectStore;
import dev.gannet.objectstore.ObjectStore;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The dispatcher against executors that do only what each test makes them do. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DispatcherTest {
  private static final NodeId SELF = new NodeId("coordinator");
  private static final StoredColumn KEY = new StoredColumn(1, "k", SqlType.INT8, false);
  private static final int SCAN = 0;

  @TempDir Path directory;
  private final Rpc rpc = new InProcessRpc();
  private final InProcessBus bus = new InProcessBus(100);
  private final FixedExecutors resources = new FixedExecutors();
  private final Dispatcher dispatcher =
      new Dispatcher(rpc, bus, SELF, new NodeId("local"), 1, resources);
  private final Puppet first = new Puppet("first");
  private final Puppet second = new Puppet("second");
  private KeyValueStore store;
  private ObjectStore objects;
  private MetadataService metadata;
  private Transaction transaction;
  private Table table;

  private final class Puppet implements ExecutorCalls {
    final NodeId id;
    final CompletableFuture<TaskReport> outcome = new CompletableFuture<>();
    Task task;

    Puppet(String name) {
      id = new NodeId(name);
    }

    @Override
    public CompletableFuture<CacheReport> cacheReport() {
      throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<TaskReport> run(Task given) {
      task = given;
      return outcome;
    }

    @Override
    public void cancel(Attempt attempt) {
      outcome.completeExceptionally(SqlError.of(SqlState.QUERY_CANCELED, "cancelled"));
    }

    Outbox results() {
      int root = task.stages().getLast().fragment().id();
      return bus.outbox(new StreamId(task.attempt(), root, id, SELF));
    }

    Inbox pieces() {
      return bus.inbox(new StreamId(task.attempt(), 0, SELF, id));
    }

    void give(long value) {
      BatchBuilder rows = new BatchBuilder(List.of(SqlType.INT8));
      rows.addRow(value);
      results().send(BatchCodec.encode(rows.build(), Scratch.OWNED));
      results().finish();
    }

    List<Split> firstSplits() {
      return task.firstSplits().get(SCAN).splits();
    }

    Splits nextSplits() {
      return rpc.coordinator(SELF).nextSplits(task.attempt(), SCAN, id, 1).join();
    }

    void succeed(long rows, List<DataFile> files) {
      outcome.complete(
          new TaskReport(
              Map.of(SCAN, new OperatorProfile(rows, 1, Map.of())), WriteResult.of(files)));
    }
  }

  @BeforeEach
  void open() {
    for (Puppet executor : List.of(first, second)) {
      rpc.serve(executor.id, executor);
      resources.join(executor.id);
    }
    store = JdbcKeyValueStore.sqlite(directory.resolve("metadata.db"));
    objects = new DirectoryObjectStore(directory.resolve("objects"));
    metadata = MetadataService.open(store, objects, InstantSource.system());
    transaction = metadata.begin();
    int database = transaction.database("gannet").orElseThrow().oid();
    Schema schema = transaction.schema(database, "public").orElseThrow();
    table = transaction.createTable(schema, "t", CatalogObject.SUPERUSER, List.of(KEY), Map.of());
    transaction.append(table, List.of(file(0, 99), file(100, 199), file(200, 299)));
  }

  @AfterEach
  void close() {
    transaction.close();
    metadata.close();
    store.close();
    objects.close();
    assertThat(bus.openStreams()).isZero();
  }

  /** Ten row groups of ten rows, one of them NULL. */
  private static DataFile file(long min, long max) {
    DistinctSketch sketch = new DistinctSketch();
    sketch.addHashes(new Random(min).longs(99).toArray(), 99);
    ColumnStatistics statistics =
        new ColumnStatistics(new ColumnBounds(100, 1, min, max), 800, sketch.serialize());
    return new DataFile(
        "f" + min,
        DataFile.Format.PARQUET,
        DataFile.NO_BUCKET,
        900,
        0,
        Collections.nCopies(10, 10),
        Map.of(KEY.id(), statistics));
  }

  /** {@code SELECT k FROM t WHERE k >= $1}, planned when the table was thought to be huge. */
  private QueryRequest scanFrom(long low, int executors) {
    Expr filter =
        new Expr.Apply(
            Comparison.GE,
            List.of(new Expr.Column(0, SqlType.INT8), new Expr.Parameter(0, SqlType.INT8)),
            SqlType.BOOL);
    LogicalPlan plan =
        new LogicalPlan(
            new PlanNode.Scan(SCAN, "t", List.of(KEY), filter, List.of(0)),
            List.of(new TableScan(SCAN, table.oid(), List.of(KEY), filter)),
            Map.of(SCAN, 1.0),
            Map.of(),
            1e9);
    List<Expr.Literal> parameters = List.of(new Expr.Literal(low, SqlType.INT8));
    return new QueryRequest(
        plan,
        Destination.CLIENT,
        parameters,
        TableFiles.in(transaction),
        resources,
        executors,
        100);
  }

  private RunningQuery startCopy() {
    TextFormat format =
        new TextFormat(
            true,
            (byte) ',',
            "",
            (byte) '"',
            (byte) '"',
            TextFormat.Header.NONE,
            Set.of(),
            Set.of(),
            Set.of(),
            "UTC");
    LogicalPlan plan =
        Optimizer.copy(
            "t",
            List.of(KEY),
            format,
            new Relation.Values(List.of(), List.of(new Variable(0, "key", SqlType.INT8))));
    Destination destination =
        new Destination.Table(
            WriteTarget.inserting("t", List.of(KEY), "prefix", WriteTarget.Keeping.TABLE));
    return dispatcher.start(
        new QueryRequest(
            plan, destination, List.of(), TableFiles.in(transaction), resources, 0, 100));
  }

  @Test
  void prunesByEachExecutionsParametersAndSizesByWhatIsLeft() {
    assertThat(dispatcher.place(scanFrom(199, 0)).scans().get(SCAN).prunedFiles()).isEqualTo(1);
    PlacedQuery placed = dispatcher.place(scanFrom(200, 0));
    assertThat(placed.scans().get(SCAN).reads())
        .map(read -> read.split().location() + "@" + read.split().firstRow())
        .hasSize(10)
        .startsWith("f200@0", "f200@10");
    assertThat(placed.grant().executors()).hasSize(1);
    assertThat(first.task).isNull();
    assertThat(second.task).isNull();
  }

  @Test
  void eachSplitGoesOutOnceAndAnIdleExecutorStealsFromTheEnd() {
    try (RunningQuery query = dispatcher.start(scanFrom(0, 2))) {
      Map<NodeId, List<Split>> owned =
          query.placed().scans().get(SCAN).splits().stream()
              .collect(Collectors.groupingBy(query.placed().grant()::place));
      assertThat(first.task.scanSplits()).containsEntry(SCAN, 30);
      List<Split> others = owned.get(second.id);
      assertThat(second.firstSplits()).isEqualTo(others.subList(0, 2));
      List<Split> expected = new ArrayList<>(owned.get(first.id));
      expected.addAll(others.subList(2, others.size()).reversed());
      assertThat(drain(first)).isEqualTo(expected);
      assertThat(second.nextSplits()).isEqualTo(Splits.NO_MORE);
    }
    assertThatThrownBy(first::nextSplits).hasCauseInstanceOf(SqlError.class);
  }

  private static List<Split> drain(Puppet executor) {
    List<Split> all = new ArrayList<>(executor.firstSplits());
    Splits more;
    do {
      more = executor.nextSplits();
      all.addAll(more.splits());
    } while (!more.last());
    return all;
  }

  @Test
  void givesEveryExecutorsRowsAndSumsTheirProfiles() {
    try (RunningQuery query = dispatcher.start(scanFrom(0, 2))) {
      second.give(2);
      assertThat(query.next().size()).isEqualTo(1);
      first.give(1);
      first.succeed(3, List.of());
      second.succeed(4, List.of());
      assertThat(query.next().size()).isEqualTo(1);
      assertThat(query.next()).isNull();
      assertThat(query.profiles().get(SCAN).rows()).isEqualTo(7);
    }
  }

  @Test
  void anErrorAfterTheLastRowStillFailsTheQueryAndOutranksItsCancellations() {
    SqlError real = SqlError.of(SqlState.DIVISION_BY_ZERO, "division by zero");
    try (RunningQuery query = dispatcher.start(scanFrom(0, 2))) {
      first.results().finish();
      second.results().finish();
      CompletableFuture<Batch> end = CompletableFuture.supplyAsync(query::next);
      second.outcome.completeExceptionally(real);
      assertThatThrownBy(end::join).cause().isSameAs(real);
      assertThat(first.outcome).isCompletedExceptionally();
    }
  }

  @Test
  void cancelWakesABlockedReader() {
    SqlError reason = SqlError.of(SqlState.QUERY_CANCELED, "by the user");
    try (RunningQuery query = dispatcher.start(scanFrom(0, 2))) {
      CompletableFuture<Batch> rows = CompletableFuture.supplyAsync(query::next);
      query.cancel(reason);
      assertThatThrownBy(rows::join).cause().isSameAs(reason);
    }
  }

  @Test
  void aLossAfterRowsWereReturnedFailsTheQuery() {
    try (RunningQuery query = dispatcher.start(scanFrom(0, 2))) {
      second.give(2);
      assertThat(query.next().size()).isEqualTo(1);
      resources.suspect(first.id);
      assertThatThrownBy(query::next)
          .hasMessage("the query lost a node: node \"first\" is dead or cut off");
      assertThat(List.of(first.outcome, second.outcome)).allMatch(CompletableFuture::isDone);
    }
  }

  @Test
  void copyGoesWhereThereIsRoomAndGivesAllFiles() {
    try (RunningQuery query = startCopy()) {
      query.send(1, new byte[200]);
      query.send(2, new byte[200]);
      CompletableFuture<Void> third =
          CompletableFuture.runAsync(() -> query.send(3, new byte[500]));
      assertThat(second.pieces().poll()).isNotNull();
      third.join();
      assertThat(second.pieces().poll()).hasSizeGreaterThan(500);
      CompletableFuture<Void> end = second.pieces().readable();
      first.succeed(0, List.of(file(1, 2)));
      second.succeed(0, List.of(file(3, 4)));
      assertThat(query.written().files()).containsExactlyInAnyOrder(file(1, 2), file(3, 4));
      assertThat(end).isCompleted();
    }
  }

  @Test
  void aBlockedCopyFailsWithItsTaskAndItsInputNeverEnds() {
    SqlError real = SqlError.of(SqlState.BAD_COPY_FILE_FORMAT, "bad row");
    Inbox pieces;
    try (RunningQuery query = startCopy()) {
      pieces = second.pieces();
      CompletableFuture<Void> sender =
          CompletableFuture.runAsync(
              () -> IntStream.range(0, 3).forEach(line -> query.send(line, new byte[200])));
      first.outcome.completeExceptionally(real);
      assertThatThrownBy(sender::join).cause().isSameAs(real);
    }
    assertThat(pieces.isDrained()).isFalse();
  }

  @Test
  void statisticsFollowTheTransactionsFiles() {
    transaction.commit();
    transaction = metadata.begin();
    TableStatistics before = dispatcher.statistics(transaction, table.oid());
    assertThat(before.rows()).isEqualTo(300);
    assertThat(before.columns().get(KEY.id()).distinct()).isBetween(270.0, 297.0);
    assertThat(dispatcher.statistics(transaction, table.oid())).isSameAs(before);
    try (Transaction writer = metadata.begin()) {
      writer.append(table, List.of(file(-5, 7)));
      TableStatistics.Column grown = dispatcher.statistics(writer, table.oid()).columns().get(1);
      assertThat(List.of(grown.nulls(), grown.min(), grown.max())).containsExactly(4L, -5L, 299L);
    }
    assertThat(dispatcher.statistics(transaction, table.oid())).isEqualTo(before);
  }
}
