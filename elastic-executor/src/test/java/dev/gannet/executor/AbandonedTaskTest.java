package dev.gannet.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.bus.InProcessBus;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.Checkpoints;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Stage;
import dev.gannet.core.control.Task;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.net.ClusterSecret;
import dev.gannet.core.net.Network;
import dev.gannet.core.plan.Fragment;
import dev.gannet.core.plan.Motion;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.rpc.NetworkRpc;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class AbandonedTaskTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private static Network network() {
    return new Network(
        ClusterSecret.of("the secret of this test"), Optional.empty(), Duration.ofSeconds(30), 1);
  }

  @Test
  void anExecutorDropsTheTasksOfACoordinatorThatIsGone() throws InterruptedException {
    InProcessBus bus = new InProcessBus();
    try (Network network = network();
        NetworkRpc rpc = new NetworkRpc(network, ANY_PORT)) {
      NodeId id = new NodeId("executor", new Endpoint(ANY_PORT.getHostString(), rpc.port()), null);
      try (var _ =
          new dev.gannet.executor.Executor(id, new ExecutorConfig(1, 1 << 20), null, bus, rpc)) {
        try (Network doomed = network()) {
          CompletableFuture<TaskReport> report =
              new NetworkRpc(doomed, ANY_PORT).executor(id).run(waitingForRows(id));
          while (bus.openStreams() == 0) {
            Thread.sleep(5);
          }
          assertThat(report).isNotDone();
        }
        while (bus.openStreams() > 0) {
          Thread.sleep(5);
        }
      }
    }
  }

  /** A task that waits for input which never comes. */
  private static Task waitingForRows(NodeId executor) {
    NodeId coordinator = new NodeId("coordinator");
    PlanNode input = new PlanNode.CopyInput(1);
    List<Stage> stages =
        List.of(
            new Stage(
                new Fragment(0, input, new Motion.Gather()),
                List.of(coordinator),
                List.of(executor)),
            new Stage(
                new Fragment(
                    1, new PlanNode.Receive(2, 0, input.types(), List.of()), new Motion.Gather()),
                List.of(executor),
                List.of(coordinator)));
    return new Task(
        new Attempt(1, 0),
        coordinator,
        stages,
        List.of(),
        Map.of(),
        Map.of(),
        100,
        Checkpoints.NONE);
  }
}
