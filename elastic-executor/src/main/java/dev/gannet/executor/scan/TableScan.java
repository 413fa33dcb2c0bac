package dev.gannet.executor.scan;

import dev.gannet.core.chunk.Chunk;
import dev.gannet.core.control.CoordinatorCalls;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.RowAddress;
import dev.gannet.core.storage.Split;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.executor.key.KeyFilter;
import dev.gannet.executor.memory.Reservation;
import dev.gannet.executor.pipeline.Meter;
import dev.gannet.executor.pipeline.Source;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.formats.TableFile;
import dev.gannet.functions.evaluation.Pruning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One scan node: asks for splits, prunes and loads their row groups, and lets drivers read them.
 */
public final class TableScan implements Source.Factory {
  private final PlanNode.Scan node;
  private final Expr filter;
  private final List<RuntimeFilter> runtimeFilters;
  private final TaskContext context;
  private final SplitFeed splits;
  private final RowGroupLoader loader;
  private final Meter meter;
  private final @Nullable SplitOrder order;
  private final int readAhead;
  private final MorselQueue morsels;
  private final Reservation reservation;
  private final List<BlockFilter> filters = new ArrayList<>();
  private long reservedBytes;
  private boolean closed;

  /** The filter has its parameters bound. */
  public TableScan(
      PlanNode.Scan node,
      Expr filter,
      List<RuntimeFilter> runtimeFilters,
      TaskContext context,
      CoordinatorCalls coordinator,
      RowGroupLoader loader) {
    this.node = node;
    this.filter = filter;
    this.runtimeFilters = runtimeFilters;
    this.context = context;
    splits = new SplitFeed(context, coordinator, node.id());
    this.loader = loader;
    meter = context.meter(node.id());
    order = node.fileOrder().isEmpty() ? null : new SplitOrder(node.fileOrder());
    // Requests that are under way together may be answered in any order.
    readAhead = order == null ? context.workers().threads() + 1 : 1;
    morsels = new MorselQueue(this::nextRowGroup, readAhead);
    reservation = context.memory().reservation();
  }

  @Override
  public int parallelism() {
    return order == null ? Integer.MAX_VALUE : 1;
  }

  @Override
  public Source createSource() {
    filters.add(new BlockFilter(filter, runtimeFilters));
    return new ScanReader(
        morsels, filters.size() == 1, filters.getLast(), node.outputs(), context.batchRows());
  }

  @Override
  public synchronized void close() {
    closed = true;
    reservation.set(0);
    filters.forEach(used -> used.report(meter));
  }

  private CompletableFuture<Optional<Morsel>> nextRowGroup() {
    return splits
        .next()
        .thenCompose(
            next ->
                next.map(split -> load(split).thenApply(Optional::of))
                    .orElseGet(() -> CompletableFuture.completedFuture(Optional.empty())));
  }

  private CompletableFuture<Morsel> load(Split split) {
    if (order != null) {
      order.check(split);
    }
    if (split.inline().isEmpty()) {
      return loader.open(split).thenCompose(file -> load(file, split));
    }
    meter.count("inline files read", split.inline().size());
    return CompletableFuture.supplyAsync(
        () -> InlineSplit.decode(split, node.columns()), context.workers());
  }

  private CompletableFuture<Morsel> load(TableFile file, Split split) {
    if (split.rowGroup() >= file.rowGroups().size()
        || file.rowGroups().get(split.rowGroup()) != split.rows()) {
      throw SqlError.of(
          SqlState.DATA_CORRUPTED,
          "file \"%s\" does not hold the rows that the table records for it",
          split.location());
    }
    if (!mayMatch(column -> bounds(file, split, node.columns().get(column)))) {
      meter.count("row groups pruned", 1);
      return CompletableFuture.completedFuture(Morsel.NONE);
    }
    meter.count("row groups read", 1);
    reserve(
        node.columns().stream()
            .mapToLong(column -> file.decodedBytes(split.rowGroup(), column))
            .sum());
    List<CompletableFuture<Chunk>> chunks =
        node.columns().stream().map(column -> loader.load(file, split, column, meter)).toList();
    return CompletableFuture.allOf(chunks.toArray(CompletableFuture<?>[]::new))
        .thenApply(
            _ ->
                new Morsel(
                    chunks.stream().map(CompletableFuture::join).toArray(Chunk[]::new),
                    DeletedRows.of(split),
                    0,
                    split.rows()));
  }

  private static @Nullable ColumnBounds bounds(TableFile file, Split split, StoredColumn column) {
    return RowAddress.isPart(column) ? null : file.bounds(split.rowGroup(), column);
  }

  private boolean mayMatch(IntFunction<@Nullable ColumnBounds> bounds) {
    for (RuntimeFilter runtime : runtimeFilters) {
      ColumnBounds known = bounds.apply(runtime.column());
      Optional<KeyFilter> keys = runtime.keys().join();
      if (keys.isPresent()
          && known != null
          && known.min() instanceof Long min
          && known.max() instanceof Long max
          && !keys.get().mayHoldAny(min, max)) {
        return false;
      }
    }
    return Pruning.mayMatch(filter, bounds);
  }

  /** The row groups in use stay in memory even if the tier evicts them. */
  private synchronized void reserve(long rowGroupBytes) {
    long bytes =
        rowGroupBytes
            * Math.min(readAhead + 1, context.task().scanSplits().getOrDefault(node.id(), 1));
    if (!closed && bytes > reservedBytes) {
      reservation.set(bytes);
      reservedBytes = bytes;
    }
  }
}
