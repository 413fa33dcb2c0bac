package dev.gannet.deploy.local;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.Listeners;
import dev.gannet.core.control.Endpoint;
import dev.gannet.deploy.StartupException;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.resources.membership.NodeRole;
import dev.gannet.resources.scaling.Fleet;
import dev.gannet.resources.scaling.Launcher;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Starts each node as a process of this machine. A replacement gets its predecessor's ports. */
final class ProcessLauncher implements Launcher {
  static final long MIN_MEMORY_BYTES = 256L << 20;

  /** An executor gets so many times a coordinator's memory. */
  private static final int EXECUTOR_WEIGHT = 2;

  /** Below the ports that systems give to outgoing connections, which could take a dead node's. */
  private static final int FIRST_PORT = 15_000;

  private static final int LAST_PORT = 32_000;
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

  /** The options that each process gets a value of its own for, or must not have. */
  private static final Set<String> DIVIDED =
      Set.of(
          "executors",
          "coordinators",
          "hosts",
          "memory",
          "port",
          "http-port",
          "cache-dir",
          "cache-size");

  private final ClusterPlan plan;
  private final ClusterDirectory directory;
  private final Endpoint supervisor;
  private final Map<String, Integer> ports = new HashMap<>();
  private final Map<Slot, Process> processes = new ConcurrentHashMap<>();
  private volatile Fleet fleet;
  private volatile boolean starting = true;

  ProcessLauncher(ClusterPlan plan, ClusterDirectory directory, Endpoint supervisor, Fleet first) {
    this.plan = plan;
    this.directory = directory;
    this.supervisor = supervisor;
    fleet = first;
  }

  /** The processes that start from now on divide memory and cores as parts of this fleet. */
  void expect(Fleet next) {
    fleet = next;
  }

  Fleet fleet() {
    return fleet;
  }

  /** Ends the start: coordinators launched later leave the cluster's size as they find it. */
  void started() {
    starting = false;
  }

  /** The newest process of each slot, running or not. */
  Map<Slot, Process> processes() {
    return Map.copyOf(processes);
  }

  @Override
  public Handle launch(Slot slot) {
    try {
      Process process =
          directory.start(
              slot.name(), command(slot).redirectOutput(ProcessBuilder.Redirect.DISCARD));
      processes.put(slot, process);
      return new Child(process);
    } catch (IOException e) {
      throw new StartupException("start " + slot.name(), e);
    }
  }

  private ProcessBuilder command(Slot slot) throws IOException {
    ClusterPlan.Host host = plan.hostOf(slot.index());
    Map<String, String> options = new HashMap<>(plan.options());
    options.keySet().removeAll(DIVIDED);
    long memory = memoryBytes(slot.role());
    options.put("data", plan.config().data().toString());
    options.put("memory", Long.toString(memory));
    options.put("host", host.name());
    options.put("node-listen", host.address().getHostAddress());
    options.put("forward-socket", directory.socket(host.name()).toString());
    options.put(
        "join",
        IntStream.range(0, fleet.coordinators())
            .mapToObj(i -> control(i).toString())
            .collect(Collectors.joining(",")));
    options.putAll(
        switch (slot.role()) {
          case COORDINATOR -> coordinatorOptions(slot.index());
          case EXECUTOR -> executorOptions(slot);
          case FORWARD -> Map.of("node-port", Integer.toString(port(slot.name())));
        });
    List<String> flags =
        new ArrayList<>(
            List.of(
                directory.marker(),
                "-Xmx" + ((long) (memory * WarehouseConfig.HEAP_SHARE_OF_MEMORY) >> 20) + "m"));
    flags.addAll(plan.javaFlags());
    return JavaCommand.of(
        host.prefix(), flags, List.of(slot.role().toString(), "--name=" + slot.name()), options);
  }

  private Map<String, String> coordinatorOptions(int index) {
    Listeners listeners = listeners(index);
    Map<String, String> options = new HashMap<>();
    options.put("listen", listeners.address().getHostAddress());
    options.put("port", Integer.toString(listeners.port()));
    options.put("http-port", Integer.toString(listeners.httpPort()));
    options.put("node-port", Integer.toString(control(index).port()));
    options.put("supervisor", supervisor.toString());
    if (starting) {
      options.put("executors", Integer.toString(plan.executors()));
      options.put("coordinators", Integer.toString(plan.coordinators()));
    }
    return options;
  }

  private Map<String, String> executorOptions(Slot slot) {
    Map<String, String> options =
        new HashMap<>(Map.of("warehouse", slot.warehouse(), "cache-size", "0"));
    int siblings = Math.max(1, fleet.executors().getOrDefault(slot.warehouse(), 1));
    options.put(
        "threads",
        plan.options()
            .getOrDefault(
                "threads",
                Integer.toString(
                    Math.ceilDiv(Runtime.getRuntime().availableProcessors(), siblings))));
    plan.config()
        .diskCache()
        .ifPresent(
            cache -> {
              options.put("cache-dir", cache.directory().resolve(slot.name()).toString());
              options.put("cache-size", Long.toString(cache.limitBytes() / executors()));
            });
    return options;
  }

  private int executors() {
    return Math.max(
        plan.executors(), fleet.executors().values().stream().mapToInt(Integer::intValue).sum());
  }

  private long memoryBytes(NodeRole role) {
    long shared = plan.config().memoryBytes() - MIN_MEMORY_BYTES * plan.hosts().size();
    long part = shared / (fleet.coordinators() + (long) EXECUTOR_WEIGHT * executors());
    return Math.max(
        MIN_MEMORY_BYTES,
        switch (role) {
          case COORDINATOR -> part;
          case EXECUTOR -> EXECUTOR_WEIGHT * part;
          case FORWARD -> 0;
        });
  }

  /** Where a coordinator takes clients. */
  Listeners listeners(int index) {
    Listeners asked = plan.config().listeners().shifted(index);
    InetAddress host = plan.hostOf(index).address();
    return new Listeners(
        host.isLoopbackAddress() ? asked.address() : host,
        asked.port() == 0 ? port("sql-" + index) : asked.port(),
        asked.httpPort() == 0 ? port("http-" + index) : asked.httpPort(),
        false,
        asked.password(),
        asked.tls());
  }

  /** Where a coordinator takes other nodes. */
  Endpoint control(int index) {
    return new Endpoint(plan.hostOf(index).address().getHostAddress(), port("control-" + index));
  }

  private synchronized int port(String use) {
    while (!ports.containsKey(use)) {
      int port = ThreadLocalRandom.current().nextInt(FIRST_PORT, LAST_PORT);
      if (!ports.containsValue(port) && isFree(port)) {
        ports.put(use, port);
      }
    }
    return requireNonNull(ports.get(use));
  }

  private static boolean isFree(int port) {
    try (ServerSocket _ = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return true;
    } catch (BindException taken) {
      return false;
    } catch (IOException e) {
      throw new StartupException("find a free port", e);
    }
  }

  private record Child(Process process) implements Handle {
    @Override
    public boolean isRunning() {
      return process.isAlive();
    }

    @Override
    public void retire() {
      process.destroy();
    }

    @Override
    public void stop() {
      process.destroy();
      process
          .onExit()
          .completeOnTimeout(process, STOP_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
          .join()
          .destroyForcibly()
          .onExit()
          .join();
    }
  }
}
