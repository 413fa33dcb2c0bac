package dev.gannet.deploy.local;

import dev.gannet.deploy.WarehouseConfig;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What a cluster on one machine starts with.
 *
 * @param config its memory is for all processes together, and its ports are the first coordinator's
 * @param options for every process, by key, as the user gave them
 * @param address where the hosts reach the supervisor
 */
public record ClusterPlan(
    WarehouseConfig config,
    Map<String, String> options,
    List<Host> hosts,
    int coordinators,
    InetAddress address,
    Duration nodeTimeout,
    List<String> javaFlags) {
  /**
   * A group of processes that share a forward node.
   *
   * @param prefix a command that runs a process there
   */
  public record Host(String name, InetAddress address, List<String> prefix) {}

  /** Hosts that differ only in name. */
  public static List<Host> loopbackHosts(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Host("host-" + i, InetAddress.getLoopbackAddress(), List.of()))
        .toList();
  }

  public int executors() {
    return config.executors().orElse(hosts.size());
  }

  /** Nodes of one role take the hosts in turn. */
  public Host hostOf(int index) {
    return hosts.get(index % hosts.size());
  }
}
