package dev.gannet.deploy.local;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.management.OperatingSystemMXBean;
import dev.gannet.coordinator.Listeners;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.net.Network;
import dev.gannet.core.net.Tls;
import dev.gannet.core.rpc.NetworkRpc;
import dev.gannet.deploy.StartupException;
import dev.gannet.deploy.node.Parts;
import dev.gannet.metadata.cluster.Roster;
import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.membership.Node;
import dev.gannet.resources.membership.NodeRole;
import dev.gannet.resources.scaling.Fleet;
import dev.gannet.resources.scaling.Launcher;
import dev.gannet.resources.scaling.Provisioner;
import dev.gannet.resources.scaling.Supervisor;
import java.io.Closeable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A cluster whose nodes are child processes. This process is their provisioner: it starts what the
 * resource manager wants, and replaces what dies. Queries do not need it.
 */
public final class LocalCluster implements Closeable {
  private static final Duration START_PATIENCE = Duration.ofMinutes(5);
  private static final Duration START_CHECK = Duration.ofMillis(100);

  private final ClusterPlan plan;
  private final Parts parts;
  private final ClusterDirectory directory;
  private final NetworkRpc rpc;
  private final ProcessLauncher launcher;
  private final int maxExecutors;

  /** Launches the processes. They are not ready yet. */
  public static LocalCluster launch(ClusterPlan plan) {
    return Parts.assemble(
        parts -> {
          try {
            return new LocalCluster(plan, parts);
          } catch (IOException e) {
            throw new StartupException("use directory \"" + plan.config().data() + "\"", e);
          }
        });
  }

  private LocalCluster(ClusterPlan plan, Parts parts) throws IOException {
    this.plan = plan;
    this.parts = parts;
    directory = new ClusterDirectory(plan.config().data());
    parts.add(directory.lock());
    Optional<Tls> tls = plan.config().listeners().tls();
    Network network = parts.add(new Network(directory.secret(), tls, plan.nodeTimeout(), 1));
    rpc = parts.add(new NetworkRpc(network, new InetSocketAddress(plan.address(), 0)));
    Endpoint address = new Endpoint(plan.address().getHostAddress(), rpc.port());
    Fleet first =
        new Fleet(
            Roster.NO_TERM,
            plan.coordinators(),
            Map.of(Warehouse.DEFAULT.name(), plan.executors()));
    launcher = new ProcessLauncher(plan, directory, address, first);
    new Contact(IntStream.range(0, plan.coordinators()).mapToObj(launcher::control).toList(), tls)
        .write(directory);
    long machine =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    maxExecutors =
        Math.max(plan.executors(), (int) (machine / 2 / ProcessLauncher.MIN_MEMORY_BYTES));
    Supervisor supervisor =
        parts.add(new Supervisor(launcher, plan.hosts().size(), maxExecutors, first));
    Provisioner provisioner =
        fleet -> {
          if (fleet.term() >= launcher.fleet().term()) {
            launcher.expect(fleet);
            supervisor.provide(fleet);
          }
        };
    rpc.serve(
        new NodeId(ClusterDirectory.SUPERVISOR, address, null), Provisioner.class, provisioner);
  }

  /** Waits until every coordinator knows every node. It fails if a process ends first. */
  public void awaitReady() {
    Stopwatch waited = Stopwatch.createStarted();
    while (!isWhole()) {
      launcher
          .processes()
          .forEach(
              (slot, process) -> {
                if (!process.isAlive() && isWanted(slot)) {
                  throw new StartupException(directory.lastWords(slot.name()));
                }
              });
      if (waited.elapsed().compareTo(START_PATIENCE) > 0) {
        throw new StartupException(
            "the cluster was not ready after %d minutes; see %s"
                .formatted(START_PATIENCE.toMinutes(), directory.log("*")));
      }
      Uninterruptibles.sleepUninterruptibly(START_CHECK);
    }
    launcher.started();
  }

  private boolean isWanted(Launcher.Slot slot) {
    return slot.role() != NodeRole.EXECUTOR
        || slot.index() < launcher.fleet().executors().getOrDefault(slot.warehouse(), 0);
  }

  /** Whether every coordinator knows as many ready nodes as the resource manager wants. */
  public boolean isWhole() {
    Fleet fleet = launcher.fleet();
    int executors =
        Math.min(
            maxExecutors, fleet.executors().values().stream().mapToInt(Integer::intValue).sum());
    int all = plan.hosts().size() + fleet.coordinators() + executors;
    return fleet.term() != Roster.NO_TERM
        && IntStream.range(0, fleet.coordinators())
            .mapToObj(this::nodes)
            .allMatch(
                nodes ->
                    nodes.size() == all
                        && nodes.stream().allMatch(node -> node.state() == Node.State.READY));
  }

  /** The nodes that one coordinator knows, or none if it does not answer. */
  public List<Node> nodes(int coordinator) {
    return Contact.nodes(rpc, launcher.control(coordinator));
  }

  /** Where a coordinator takes clients. */
  public Listeners listeners(int coordinator) {
    return launcher.listeners(coordinator);
  }

  /** The newest process of the node of this name. */
  public Optional<Process> process(String name) {
    return launcher.processes().entrySet().stream()
        .filter(entry -> entry.getKey().name().equals(name))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /** The newest process of each node of a host. */
  public List<Process> processesOn(ClusterPlan.Host host) {
    return launcher.processes().entrySet().stream()
        .filter(entry -> plan.hostOf(entry.getKey().index()).equals(host))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** Stops every process. */
  @Override
  public void close() {
    parts.close();
  }
}
