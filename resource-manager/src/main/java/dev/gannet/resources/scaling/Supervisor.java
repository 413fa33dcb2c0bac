package dev.gannet.resources.scaling;

import dev.gannet.resources.Periodic;
import dev.gannet.resources.membership.NodeRole;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A provisioner that starts and watches nodes itself, on one thread of its own. */
public final class Supervisor implements Provisioner, AutoCloseable {
  private static final System.Logger LOGGER = System.getLogger(Supervisor.class.getName());
  private static final Duration INTERVAL = Duration.ofMillis(200);

  /** A node that cannot start is tried no more often than this. */
  private static final Duration RESTART_PAUSE = Duration.ofSeconds(1);

  private record Group(NodeRole role, String warehouse) {
    Launcher.Slot slot(int index) {
      return new Launcher.Slot(role, warehouse, index);
    }
  }

  private record Running(Launcher.Handle handle, long startNanos, boolean retiring) {}

  private final Launcher launcher;
  private final int forwardNodes;
  private final int maxExecutors;
  private final Map<Group, NavigableMap<Integer, Running>> groups = new LinkedHashMap<>();
  private final Periodic keeper;
  private volatile Fleet fleet;
  private boolean closed;

  /**
   * Starts the first fleet. If one of its nodes cannot be launched, none is left running.
   *
   * @param maxExecutors the most that there is room for, in all warehouses together
   */
  public Supervisor(Launcher launcher, int forwardNodes, int maxExecutors, Fleet first) {
    this.launcher = launcher;
    this.forwardNodes = forwardNodes;
    this.maxExecutors = maxExecutors;
    fleet = first;
    try {
      wanted().forEach(this::keep);
    } catch (RuntimeException e) {
      stopAll();
      throw e;
    }
    keeper = Periodic.start("supervisor", INTERVAL, this::keepAll);
  }

  @Override
  public void provide(Fleet next) {
    if (next.term() >= fleet.term() && !next.equals(fleet)) {
      fleet = next;
      keeper.hasten();
    }
  }

  private Map<Group, Integer> wanted() {
    Fleet now = fleet;
    Map<Group, Integer> wanted = new LinkedHashMap<>();
    wanted.put(new Group(NodeRole.FORWARD, ""), forwardNodes);
    wanted.put(new Group(NodeRole.COORDINATOR, ""), now.coordinators());
    new TreeMap<>(now.executors())
        .forEach((warehouse, count) -> wanted.put(new Group(NodeRole.EXECUTOR, warehouse), count));
    groups.keySet().forEach(group -> wanted.putIfAbsent(group, 0));
    return wanted;
  }

  private synchronized void keepAll() {
    if (closed) {
      return;
    }
    wanted()
        .forEach(
            (group, count) -> {
              try {
                keep(group, count);
              } catch (RuntimeException e) {
                LOGGER.log(
                    System.Logger.Level.WARNING,
                    "could not start a new " + group.role() + ": " + e.getMessage());
              }
            });
    groups.values().removeIf(Map::isEmpty);
  }

  private void keep(Group group, int wanted) {
    NavigableMap<Integer, Running> nodes = groups.computeIfAbsent(group, _ -> new TreeMap<>());
    long now = System.nanoTime();
    nodes
        .values()
        .removeIf(
            node ->
                !node.handle().isRunning()
                    && (node.retiring() || now - node.startNanos() >= RESTART_PAUSE.toNanos()));
    long serving = nodes.values().stream().filter(node -> !node.retiring()).count();
    for (Map.Entry<Integer, Running> entry : nodes.descendingMap().entrySet()) {
      Running node = entry.getValue();
      if (serving > wanted && !node.retiring()) {
        node.handle().retire();
        entry.setValue(new Running(node.handle(), node.startNanos(), true));
        serving--;
      }
    }
    // An executor need not wait for one that drains, but a coordinator's index gives its ports.
    boolean isExecutor = group.role() == NodeRole.EXECUTOR;
    for (int index = 0;
        serving < wanted && (isExecutor ? executors() < maxExecutors : index < wanted);
        index++) {
      if (!nodes.containsKey(index)) {
        nodes.put(index, new Running(launcher.launch(group.slot(index)), now, false));
        serving++;
      }
    }
  }

  private int executors() {
    return groups.entrySet().stream()
        .filter(entry -> entry.getKey().role() == NodeRole.EXECUTOR)
        .mapToInt(entry -> entry.getValue().size())
        .sum();
  }

  /** Stops every node: coordinators first and forward nodes last. */
  @Override
  public void close() {
    keeper.close();
    stopAll();
  }

  private synchronized void stopAll() {
    closed = true;
    for (NodeRole role : List.of(NodeRole.COORDINATOR, NodeRole.EXECUTOR, NodeRole.FORWARD)) {
      try (ExecutorService stoppers = Executors.newVirtualThreadPerTaskExecutor()) {
        groups.forEach(
            (group, nodes) -> {
              if (group.role() == role) {
                nodes.values().forEach(node -> stoppers.execute(node.handle()::stop));
              }
            });
      }
    }
    groups.clear();
  }
}
