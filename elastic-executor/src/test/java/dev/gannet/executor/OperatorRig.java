package dev.gannet.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.bus.ForwardBus;
import dev.gannet.bus.InProcessBus;
import dev.gannet.bus.Inbox;
import dev.gannet.bus.Outbox;
import dev.gannet.bus.StreamId;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.Checkpoints;
import dev.gannet.core.control.InProcessRpc;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Stage;
import dev.gannet.core.control.Task;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.plan.Fragment;
import dev.gannet.core.plan.Motion;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.BatchCodec;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.rows.Batches;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** A real executor whose inputs arrive over the bus from two senders, so that its threads race. */
final class OperatorRig implements AutoCloseable {
  private static final NodeId EXECUTOR = new NodeId("executor");
  private static final NodeId CLIENT = new NodeId("client");
  private static final List<NodeId> SENDERS = List.of(new NodeId("one"), new NodeId("two"));
  private static final Attempt ATTEMPT = new Attempt(1, 0);

  private final ForwardBus bus = new InProcessBus();
  private final dev.gannet.executor.Executor executor;
  private final List<Stage> stages = new ArrayList<>();
  private final Random random;
  private final int batchRows;
  private int nextId;

  OperatorRig(Random random, long memoryBytes) {
    this.random = random;
    var _ = bus.hold(ATTEMPT, _ -> {});
    batchRows = new int[] {3, 100, Batch.DEFAULT_ROWS}[random.nextInt(3)];
    executor =
        new Executor(EXECUTOR, new ExecutorConfig(3, memoryBytes), null, bus, new InProcessRpc());
  }

  int id() {
    return ++nextId;
  }

  PlanNode input(List<SqlType> types, List<List<Object>> rows) {
    int fragment = id();
    stages.add(
        new Stage(
            new Fragment(
                fragment, new PlanNode.Values(id(), types, List.of()), new Motion.Gather()),
            SENDERS,
            List.of(EXECUTOR)));
    List<Outbox> outboxes =
        SENDERS.stream()
            .map(sender -> bus.outbox(new StreamId(ATTEMPT, fragment, sender, EXECUTOR)))
            .toList();
    for (int from = 0; from < rows.size(); ) {
      int to = Math.min(rows.size(), from + 1 + random.nextInt(batchRows));
      BatchBuilder batch = new BatchBuilder(types);
      rows.subList(from, to).forEach(row -> batch.addRow(row.toArray()));
      outboxes.get(random.nextInt(2)).send(BatchCodec.encode(batch.build(), Scratch.OWNED));
      from = to;
    }
    outboxes.forEach(Outbox::finish);
    return new PlanNode.Receive(id(), fragment, types, List.of());
  }

  List<List<Object>> run(PlanNode root) {
    stages.add(
        new Stage(new Fragment(0, root, new Motion.Gather()), List.of(EXECUTOR), List.of(CLIENT)));
    CompletableFuture<TaskReport> report =
        executor.run(
            new Task(
                ATTEMPT,
                CLIENT,
                stages,
                List.of(),
                Map.of(),
                Map.of(),
                batchRows,
                Checkpoints.NONE));
    Inbox results = bus.inbox(new StreamId(ATTEMPT, 0, EXECUTOR, CLIENT));
    List<List<Object>> rows = new ArrayList<>();
    while (!results.isDrained()) {
      CompletableFuture.anyOf(results.readable(), report).join();
      byte[] frame = results.poll();
      Batch batch = frame == null ? Batches.EMPTY : BatchCodec.decode(frame, Scratch.OWNED);
      assertThat(batch.size()).isLessThanOrEqualTo(batchRows);
      IntStream.range(0, batch.size())
          .forEach(
              row ->
                  rows.add(Arrays.stream(batch.columns()).map(column -> column.get(row)).toList()));
    }
    report.join();
    return rows;
  }

  @Override
  public void close() {
    long reserved = executor.reservedBytes();
    executor.close();
    assertThat(reserved).as("memory left reserved").isZero();
  }
}
