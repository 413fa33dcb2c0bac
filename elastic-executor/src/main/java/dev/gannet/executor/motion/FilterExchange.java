package dev.gannet.executor.motion;

import dev.gannet.bus.ForwardBus;
import dev.gannet.bus.Inbox;
import dev.gannet.bus.Outbox;
import dev.gannet.bus.StreamId;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchCodec;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.key.KeyFilter;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.pipeline.Meter;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.executor.rows.Batches;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Makes one runtime filter from the keys of a join that is partitioned over executors, for the
 * scans that feed its motions. Each executor sends its keys to all, in one frame.
 */
public final class FilterExchange {
  /**
   * Beyond this many keys on one executor, the filter would cost more than it is likely to save.
   */
  private static final int MAX_KEYS = 1 << 18;

  private FilterExchange() {}

  /**
   * Gives no filter if any executor had too many keys.
   *
   * @param stream stands for the fragment in the streams' ids: negative, and unique in the task
   */
  public static CompletableFuture<Optional<KeyFilter>> exchange(
      LongVector keys,
      int stream,
      List<NodeId> peers,
      TaskContext context,
      Meter meter,
      ForwardBus bus) {
    Attempt attempt = context.task().attempt();
    byte[] frame =
        BatchCodec.encode(
            keys.size() > MAX_KEYS ? Batches.EMPTY : new Batch(new Vector[] {keys}, keys.size()),
            Scratch.OWNED);
    List<Inbox> inboxes = new ArrayList<>();
    for (NodeId peer : peers) {
      Outbox outbox = bus.outbox(new StreamId(attempt, stream, context.node(), peer));
      outbox.send(frame);
      outbox.finish();
      inboxes.add(bus.inbox(new StreamId(attempt, stream, peer, context.node())));
    }
    CompletableFuture<Void> arrived =
        CompletableFuture.allOf(
            inboxes.stream().map(Inbox::readable).toArray(CompletableFuture<?>[]::new));
    return context
        .unlessFailed(arrived)
        .thenCompose(_ -> context.compute(meter, _ -> unite(inboxes, context.memory())));
  }

  private static Optional<KeyFilter> unite(List<Inbox> inboxes, QueryMemory memory) {
    LongVectorBuilder all = new LongVectorBuilder();
    for (Inbox inbox : inboxes) {
      byte[] frame = inbox.poll();
      Batch keys = frame == null ? Batches.EMPTY : BatchCodec.decode(frame, Scratch.OWNED);
      if (keys.columns().length == 0) {
        return Optional.empty();
      }
      all.addAll(keys.column(0), Scratch.OWNED);
    }
    return Optional.of(KeyFilter.of(all.build(), memory));
  }
}
