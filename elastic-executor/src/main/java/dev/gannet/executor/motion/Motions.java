package dev.gannet.executor.motion;

import dev.gannet.bus.ForwardBus;
import dev.gannet.bus.Inbox;
import dev.gannet.bus.Outbox;
import dev.gannet.bus.StreamId;
import dev.gannet.core.control.Checkpoints;
import dev.gannet.core.control.CoordinatorCalls;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.control.Stage;
import dev.gannet.core.control.TaskOutput;
import dev.gannet.core.plan.Fragment;
import dev.gannet.core.plan.Motion;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.type.SqlType;
import dev.gannet.executor.checkpoint.CheckpointInbox;
import dev.gannet.executor.checkpoint.CheckpointWriter;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.objectstore.ObjectStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides where one task's rows come from and go to: streams, checkpoints, or both. */
public final class Motions {
  private static final int READ_AHEAD_BLOCKS = 4;

  private final TaskContext context;
  private final ForwardBus bus;
  private final ObjectStore store;
  private final CoordinatorCalls coordinator;
  private final Checkpoints checkpoints;

  public Motions(TaskContext context, ForwardBus bus, ObjectStore store, Rpc rpc) {
    this.context = context;
    this.bus = bus;
    this.store = store;
    coordinator = rpc.coordinator(context.task().coordinator());
    checkpoints = context.task().checkpoints();
  }

  /** The sink of a stage. */
  public Sending sending(Stage stage) {
    Fragment fragment = stage.fragment();
    boolean streams = checkpoints.saving() != Checkpoints.Saving.INSTEAD_OF_STREAMS;
    List<Outbox> outboxes =
        stage.receivers().stream()
            .filter(_ -> streams)
            .map(receiver -> bus.outbox(stream(fragment.id(), context.node(), receiver)))
            .toList();
    int partitions =
        fragment.motion() instanceof Motion.Redistribute ? stage.receivers().size() : 1;
    // A write's output is its files, which the task reports.
    boolean saves =
        checkpoints.saving() != Checkpoints.Saving.NOTHING
            && !(fragment.root() instanceof PlanNode.Write);
    Sending.Need need = Sending.Need.IF_A_NODE_IS_LOST;
    if (!streams) {
      need = Sending.Need.ALWAYS;
    } else if (stage.receivers().contains(context.task().coordinator())) {
      need = Sending.Need.IF_LARGE;
    }
    return new Sending(
        fragment,
        partitions,
        outboxes,
        saves ? writer(fragment.id(), stage, partitions) : null,
        need,
        context.batchRows());
  }

  /** The sink that saves a shared input, if this task is to. */
  public Optional<Sending> saving(PlanNode.Shared input, Stage reader) {
    if (!checkpoints.shared().contains(input.id())) {
      return Optional.empty();
    }
    Fragment fragment = new Fragment(Checkpoints.outputOf(input), input, new Motion.Gather());
    return Optional.of(
        new Sending(
            fragment,
            1,
            List.of(),
            writer(fragment.id(), reader, 1),
            Sending.Need.IF_A_NODE_IS_LOST,
            context.batchRows()));
  }

  private CheckpointWriter writer(int output, Stage stage, int partitions) {
    int sender = stage.senders().indexOf(context.node());
    return new CheckpointWriter(context, store, coordinator, output, sender, partitions);
  }

  /** The source of the rows that a stage sends here. */
  public Receiving receiving(PlanNode.Receive node, Stage from) {
    boolean gathered =
        from.fragment().motion() instanceof Motion.Gather
            && !(from.fragment().root() instanceof PlanNode.CopyInput);
    List<TaskOutput.Part> parts = checkpoints.restored().get(node.id());
    if (parts != null) {
      return restoring(parts, node.types(), node.order(), gathered);
    }
    List<Inbox> inboxes =
        from.senders().stream()
            .map(sender -> bus.inbox(stream(node.fragment(), sender, context.node())))
            .toList();
    return new Receiving(
        inboxes, node.types(), node.order(), gathered && inboxes.size() == 1, context.batchRows());
  }

  /** The source of a shared input that another task has computed. */
  public Optional<Receiving> restored(PlanNode.Shared input) {
    return Optional.ofNullable(checkpoints.restored().get(input.id()))
        .map(parts -> restoring(parts, input.types(), List.of(), true));
  }

  private Receiving restoring(
      List<TaskOutput.Part> parts, List<SqlType> types, List<SortKey> order, boolean gathered) {
    List<Inbox> inboxes = new ArrayList<>();
    if (order.isEmpty()) {
      List<TaskOutput.Block> all = parts.stream().flatMap(part -> part.blocks().stream()).toList();
      inboxes.add(new CheckpointInbox(store, all, READ_AHEAD_BLOCKS));
    } else {
      parts.forEach(part -> inboxes.add(new CheckpointInbox(store, part.blocks(), 1)));
    }
    return new Receiving(inboxes, types, order, gathered && parts.size() == 1, context.batchRows());
  }

  private StreamId stream(int fragment, NodeId source, NodeId destination) {
    return new StreamId(context.task().attempt(), fragment, source, destination);
  }
}
