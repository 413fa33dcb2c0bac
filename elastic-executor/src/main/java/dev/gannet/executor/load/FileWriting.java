package dev.gannet.executor.load;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.memory.Reservation;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.formats.TableFileWriter;
import dev.gannet.formats.parquet.ParquetWriter;
import dev.gannet.objectstore.ObjectStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One write node. Each driver writes files of its own, in the order of its input. */
public final class FileWriting implements Sink.Factory<FileWriting.Writer> {
  private static final long FILE_ROWS = 1 << 21;
  private static final long FILE_BYTES = 256 << 20;

  private final PlanNode.Write node;
  private final TaskContext context;
  private final ObjectStore store;
  private final AtomicInteger started = new AtomicInteger();
  private final String namePrefix;
  private List<DataFile> files = List.of();

  /** The executor's number is its place among those that run the node. */
  public FileWriting(
      PlanNode.Write node, int executorNumber, TaskContext context, ObjectStore store) {
    this.node = node;
    this.context = context;
    this.store = store;
    namePrefix =
        node.prefix() + "a" + context.task().attempt().number() + "-e" + executorNumber + "-";
  }

  @Override
  public Writer createSink() {
    return new Writer();
  }

  @Override
  public void complete(List<Writer> writers, Scratch scratch) {
    files =
        writers.stream()
            .flatMap(writer -> writer.finished.stream())
            .map(CompletableFuture::join)
            .toList();
  }

  /** The durable files, once the node is complete. */
  public List<DataFile> files() {
    return files;
  }

  /** Writes one driver's files. */
  public final class Writer implements Sink {
    private final Reservation reservation = context.memory().reservation();
    private final List<CompletableFuture<DataFile>> finished = new ArrayList<>();
    private @Nullable TableFileWriter open;

    @Override
    public CompletableFuture<?> accept(Batch batch, Scratch scratch) {
      checkNotNull(batch);
      if (open == null) {
        open =
            new ParquetWriter(
                store, namePrefix + started.getAndIncrement() + ".parquet", node.columns());
      }
      open.append(batch, scratch);
      reservation.coverGrowth(open.retainedBytes());
      return open.rows() >= FILE_ROWS || open.bytes() >= FILE_BYTES
          ? finish(scratch)
          : open.writable();
    }

    @Override
    public CompletableFuture<?> finish(Scratch scratch) {
      if (open == null) {
        return READY;
      }
      finished.add(open.finish());
      open = null;
      return finished.getLast();
    }

    @Override
    public void abort() {
      if (open != null) {
        open.abort();
      }
    }

    private void checkNotNull(Batch batch) {
      for (int i = 0; i < node.columns().size(); i++) {
        Vector values = batch.column(i);
        if (node.columns().get(i).notNull()
            && values.mayHaveNulls()
            && IntStream.range(0, batch.size()).anyMatch(values::isNull)) {
          throw SqlError.of(
              SqlState.NOT_NULL_VIOLATION,
              "null value in column \"%s\" of relation \"%s\" violates not-null constraint",
              node.columns().get(i).name(),
              node.table());
        }
      }
    }
  }
}
