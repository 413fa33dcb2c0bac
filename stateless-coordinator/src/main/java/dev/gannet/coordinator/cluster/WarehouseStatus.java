package dev.gannet.coordinator.cluster;

import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.ResourceManager;
import dev.gannet.resources.admission.QueueLoad;
import dev.gannet.resources.membership.Node;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A warehouse's definition beside what it is doing. */
public record WarehouseStatus(
    Warehouse definition, int readyExecutors, int drainingExecutors, int running, int queued) {
  /** How its executors stand to what is wanted. */
  public enum State {
    RUNNING,
    SCALING,
    SUSPENDED
  }

  public static List<WarehouseStatus> of(
      List<Warehouse> warehouses, ResourceManager resources, Consumer<CompletableFuture<?>> await) {
    List<QueueLoad> loads = resources.loads(await);
    List<Node> nodes = resources.membership().alive();
    return warehouses.stream().map(warehouse -> of(warehouse, nodes, loads)).toList();
  }

  private static WarehouseStatus of(Warehouse warehouse, List<Node> nodes, List<QueueLoad> loads) {
    List<Node.State> states =
        nodes.stream()
            .filter(node -> node.warehouse().equals(warehouse.name()))
            .map(Node::state)
            .toList();
    List<QueueLoad> own =
        loads.stream().filter(load -> load.warehouse().equals(warehouse.name())).toList();
    return new WarehouseStatus(
        warehouse,
        Collections.frequency(states, Node.State.READY),
        Collections.frequency(states, Node.State.DRAINING),
        own.stream().mapToInt(QueueLoad::running).sum(),
        own.stream().mapToInt(QueueLoad::waiting).sum());
  }

  public State state() {
    if (readyExecutors != definition.wanted() || drainingExecutors > 0) {
      return State.SCALING;
    }
    return readyExecutors == 0 ? State.SUSPENDED : State.RUNNING;
  }
}
