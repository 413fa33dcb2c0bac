package dev.gannet.executor.motion;

import dev.gannet.bus.Outbox;
import dev.gannet.core.plan.Fragment;
import dev.gannet.core.plan.Motion;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.BatchCodec;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.checkpoint.CheckpointWriter;
import dev.gannet.executor.key.Partitioning;
import dev.gannet.executor.key.RowHasher;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.rows.Columns;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sending end of a fragment's motion. */
public final class Sending implements Sink.Factory<Sending.Sender> {
  private static final long PARTITION_SEED = 0;
  private static final long FRAME_BYTES = 1 << 20;

  /** When a stage's checkpoint is read, which decides whether its task waits for it. */
  enum Need {
    IF_A_NODE_IS_LOST,
    /** It is the query's result, of which the coordinator holds only so much. */
    IF_LARGE,
    ALWAYS
  }

  private final Fragment fragment;
  private final int partitions;
  private final List<Outbox> outboxes;
  private final @Nullable CheckpointWriter checkpoint;
  private final Need need;
  private final CompletableFuture<Void> allAbandoned;
  private final int batchRows;
  private CompletableFuture<?> saved = Sink.READY;

  /** Without outboxes, the rows go only to the checkpoint. */
  Sending(
      Fragment fragment,
      int partitions,
      List<Outbox> outboxes,
      @Nullable CheckpointWriter checkpoint,
      Need need,
      int batchRows) {
    this.fragment = fragment;
    this.partitions = partitions;
    this.outboxes = outboxes;
    this.checkpoint = checkpoint;
    this.need = need;
    this.batchRows = batchRows;
    allAbandoned =
        outboxes.isEmpty()
            ? new CompletableFuture<>()
            : CompletableFuture.allOf(
                outboxes.stream().map(Outbox::abandoned).toArray(CompletableFuture<?>[]::new));
  }

  @Override
  public Sender createSink() {
    return new Sender();
  }

  @Override
  public void complete(List<Sender> senders, Scratch scratch) {
    // Drivers stop early once nobody wants their rows, and part of an output is no checkpoint.
    boolean whole = !allAbandoned.isDone();
    outboxes.forEach(Outbox::finish);
    if (checkpoint != null && whole) {
      boolean awaited = need == Need.ALWAYS || (need == Need.IF_LARGE && !checkpoint.isInline());
      CompletableFuture<?> durable = checkpoint.finish();
      saved = awaited ? durable : Sink.READY;
    } else if (checkpoint != null) {
      checkpoint.abort();
    }
  }

  /** After {@link #complete}: what the task must wait for before it reports. */
  public CompletableFuture<?> saved() {
    return saved;
  }

  /** Sends one driver's rows. Except in a gather, it collects small batches into full frames. */
  public final class Sender implements Sink {
    private final List<SqlType> types = fragment.root().types();
    private final List<BatchBuilder> pending =
        Stream.generate(() -> new BatchBuilder(types)).limit(partitions).toList();
    private int turn;

    @Override
    public CompletableFuture<?> accept(Batch batch, Scratch scratch) {
      switch (fragment.motion()) {
        case Motion.Gather _ -> send(0, batch, scratch);
        case Motion.Broadcast _ -> collect(0, batch, scratch);
        case Motion.Redistribute(List<Integer> columns) when columns.isEmpty() -> {
          collect(turn, batch, scratch);
          turn = (turn + 1) % partitions;
        }
        case Motion.Redistribute(List<Integer> columns) -> redistribute(batch, columns, scratch);
      }
      for (Outbox outbox : outboxes) {
        if (!outbox.writable().isDone()) {
          return CompletableFuture.allOf(
              outboxes.stream().map(Outbox::writable).toArray(CompletableFuture<?>[]::new));
        }
      }
      return checkpoint == null ? READY : checkpoint.writable();
    }

    @Override
    public void abort() {
      if (checkpoint != null) {
        checkpoint.abort();
      }
    }

    @Override
    public boolean isSatisfied() {
      return allAbandoned.isDone();
    }

    @Override
    public CompletableFuture<?> finish(Scratch scratch) {
      for (int target = 0; target < pending.size(); target++) {
        flush(target, scratch);
      }
      return READY;
    }

    private void redistribute(Batch batch, List<Integer> columns, Scratch scratch) {
      int[] targets =
          RowHasher.partition(
              batch.select(columns),
              Columns.pick(types, columns),
              PARTITION_SEED,
              partitions,
              scratch);
      Partitioning parts = Partitioning.of(targets, batch.size(), partitions, scratch);
      for (int target = 0; target < partitions; target++) {
        Scratch.Mark mark = scratch.mark();
        int count = parts.size(target);
        if (count > 0) {
          collect(
              target, batch.take(parts.select(target, 0, count, scratch), count, scratch), scratch);
        }
        scratch.release(mark);
      }
    }

    private void collect(int target, Batch batch, Scratch scratch) {
      if (pending.get(target).size() + batch.size() > batchRows) {
        flush(target, scratch);
      }
      if (batch.size() > batchRows / 2) {
        send(target, batch, scratch);
        return;
      }
      pending.get(target).add(batch, scratch);
      if (pending.get(target).retainedBytes() > FRAME_BYTES) {
        flush(target, scratch);
      }
    }

    private void flush(int target, Scratch scratch) {
      BatchBuilder rows = pending.get(target);
      if (rows.size() > 0) {
        send(target, rows.build(), scratch);
        rows.clear();
      }
    }

    private void send(int target, Batch batch, Scratch scratch) {
      byte[] frame = BatchCodec.encode(batch, scratch);
      if (checkpoint != null) {
        checkpoint.add(target, frame);
      }
      if (fragment.motion() instanceof Motion.Broadcast) {
        outboxes.forEach(outbox -> outbox.send(frame));
      } else if (!outboxes.isEmpty()) {
        outboxes.get(target).send(frame);
      }
    }
  }
}
