package dev.gannet.executor.motion;

import dev.gannet.bus.ForwardBus;
import dev.gannet.bus.Inbox;
import dev.gannet.bus.StreamId;
import dev.gannet.core.control.Stage;
import dev.gannet.core.plan.Motion;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchCodec;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Source;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.executor.sort.Merge;
import dev.gannet.executor.sort.RowOrder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The receiving end of a motion. */
public final class Receiving implements Source.Factory {
  private final PlanNode.Receive node;
  private final Stage stage;
  private final List<Inbox> inboxes;
  private final int batchRows;

  public Receiving(PlanNode.Receive node, Stage stage, TaskContext context, ForwardBus bus) {
    this.node = node;
    this.stage = stage;
    batchRows = context.batchRows();
    inboxes =
        stage.senders().stream()
            .map(
                sender ->
                    bus.inbox(
                        new StreamId(
                            context.task().attempt(), node.fragment(), sender, context.node())))
            .toList();
  }

  @Override
  public int parallelism() {
    boolean gathered =
        stage.fragment().motion() instanceof Motion.Gather
            && !(stage.fragment().root() instanceof PlanNode.CopyInput);
    return !node.order().isEmpty() || (gathered && inboxes.size() == 1) ? 1 : Integer.MAX_VALUE;
  }

  @Override
  public Source createSource() {
    if (node.order().isEmpty()) {
      return new Reader(inboxes);
    }
    List<Source> streams =
        inboxes.stream().<Source>map(inbox -> new Reader(List.of(inbox))).toList();
    return Merge.of(streams, new RowOrder(node.order(), node.types()), Long.MAX_VALUE, batchRows);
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
