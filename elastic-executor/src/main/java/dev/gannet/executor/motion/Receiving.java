package dev.gannet.executor.motion;

import dev.gannet.bus.Inbox;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchCodec;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Source;
import dev.gannet.executor.sort.Merge;
import dev.gannet.executor.sort.RowOrder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The receiving end of a motion. */
public final class Receiving implements Source.Factory {
  private final List<Inbox> inboxes;
  private final List<SqlType> types;
  private final List<SortKey> order;
  private final boolean keepsOrder;
  private final int batchRows;

  /**
   * Reads streams.
   *
   * @param order if not empty, each stream is in this order, and they are merged
   * @param keepsOrder whether the rows come from one sender, in an order that may matter
   */
  Receiving(
      List<Inbox> inboxes,
      List<SqlType> types,
      List<SortKey> order,
      boolean keepsOrder,
      int batchRows) {
    this.inboxes = inboxes;
    this.types = types;
    this.order = order;
    this.keepsOrder = keepsOrder;
    this.batchRows = batchRows;
  }

  @Override
  public int parallelism() {
    return keepsOrder || !order.isEmpty() ? 1 : Integer.MAX_VALUE;
  }

  @Override
  public Source createSource() {
    if (order.isEmpty()) {
      return new Reader(inboxes);
    }
    List<Source> streams =
        inboxes.stream().<Source>map(inbox -> new Reader(List.of(inbox))).toList();
    return Merge.of(streams, new RowOrder(order, types), Long.MAX_VALUE, batchRows);
  }

  @Override
  public void close() {
    inboxes.forEach(Inbox::abandon);
  }

  /** Takes frames from streams in turn. */
  private static final class Reader implements Source {
    private final List<Inbox> inboxes;
    private int turn;

    Reader(List<Inbox> inboxes) {
      this.inboxes = inboxes;
    }

    @Override
    public @Nullable Batch next(Scratch scratch) {
      for (int tried = 0; tried < inboxes.size(); tried++) {
        turn = (turn + 1) % inboxes.size();
        byte[] frame = inboxes.get(turn).poll();
        if (frame != null) {
          return BatchCodec.decode(frame, scratch);
        }
      }
      return null;
    }

    @Override
    public @Nullable CompletableFuture<?> more() {
      CompletableFuture<?>[] open =
          inboxes.stream()
              .filter(inbox -> !inbox.isDrained())
              .map(Inbox::readable)
              .toArray(CompletableFuture<?>[]::new);
      return open.length == 0 ? null : CompletableFuture.anyOf(open);
    }
  }
}
