package dev.gannet.executor.load;

import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.WriteRules;
import dev.gannet.core.plan.WriteTarget;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.WriteResult;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.objectstore.ObjectStore;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One write node. Each driver writes files of its own, in the order of its input. */
public final class FileWriting implements Sink.Factory<FileWriting.Writer> {
  private final WriteTarget target;
  private final WriteRules rules;
  private final TaskContext context;
  private final ObjectStore store;
  private final @Nullable ChangedRows changed;
  private final List<Integer> storedColumns;
  private final List<Integer> returnedColumns;
  private final AtomicInteger started = new AtomicInteger();
  private final String namePrefix;
  private WriteResult written = WriteResult.NOTHING;

  /** The executor's number is its place among those that run the node. */
  public FileWriting(
      PlanNode.Write node, int executorNumber, TaskContext context, ObjectStore store) {
    this.context = context;
    this.store = store;
    target = node.target();
    rules = target.rules();
    changed =
        rules.addressing() == WriteRules.Addressing.NONE
            ? null
            : new ChangedRows(node, context.memory());
    storedColumns = range(0, rules.columns().size());
    returnedColumns = range(rules.firstReturnedColumn(), rules.returned().size());
    namePrefix =
        target.prefix() + "a" + context.task().attempt().number() + "-e" + executorNumber + "-";
  }

  private static List<Integer> range(int first, int count) {
    return IntStream.range(first, first + count).boxed().toList();
  }

  @Override
  public Writer createSink() {
    return new Writer();
  }

  @Override
  public void complete(List<Writer> writers, Scratch scratch) {
    written =
        new WriteResult(
            writers.stream().flatMap(writer -> writer.stored.files()).toList(),
            changed == null ? Map.of() : changed.deletes(),
            writers.stream().flatMap(writer -> writer.returned.files()).toList(),
            writers.stream().mapToLong(writer -> writer.rows).sum());
  }

  /** What the node has done, once it is complete. */
  public WriteResult written() {
    return written;
  }

  private FileSeries series(List<StoredColumn> columns, WriteTarget.Keeping keeping) {
    return new FileSeries(
        store,
        () -> namePrefix + started.getAndIncrement(),
        columns,
        keeping,
        context.memory().reservation());
  }

  /** The rows that add a row to the table. */
  private Batch newRows(Batch batch, Scratch scratch) {
    if (changed == null) {
      return batch;
    }
    long[] actions = ChangedRows.longs(batch, rules.actionColumn(), scratch);
    int[] kept = scratch.ints(batch.size());
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      if (actions[row] == WriteRules.Action.INSERT.ordinal()
          || actions[row] == WriteRules.Action.UPDATE.ordinal()) {
        kept[count++] = row;
      }
    }
    return count == batch.size() ? batch : batch.take(kept, count, scratch);
  }

  /** Writes one driver's files. */
  public final class Writer implements Sink {
    private final FileSeries stored = series(rules.columns(), target.keeping());
    private final FileSeries returned = series(rules.returned(), WriteTarget.Keeping.STATEMENT);
    private long rows;

    @Override
    public CompletableFuture<?> accept(Batch batch, Scratch scratch) {
      // As in PostgreSQL, a proposed row must be valid even if a conflict then keeps it out.
      boolean proposes = !rules.arbiters().isEmpty();
      if (proposes) {
        RowConstraints.enforce(rules, newRows(batch, scratch), scratch);
      }
      Batch effective = changed == null ? batch : changed.claim(batch, scratch);
      if (effective.size() == 0) {
        return READY;
      }
      rows += effective.size();
      Batch added = newRows(effective, scratch);
      if (!proposes) {
        RowConstraints.enforce(rules, added, scratch);
      }
      CompletableFuture<?> ready =
          rules.addsRows() ? stored.append(added.select(storedColumns), scratch) : READY;
      return returnedColumns.isEmpty()
          ? ready
          : CompletableFuture.allOf(
              ready, returned.append(effective.select(returnedColumns), scratch));
    }

    @Override
    public CompletableFuture<?> finish(Scratch scratch) {
      return CompletableFuture.allOf(stored.finish(scratch), returned.finish(scratch));
    }

    @Override
    public void abort() {
      stored.abort();
      returned.abort();
    }
  }
}
