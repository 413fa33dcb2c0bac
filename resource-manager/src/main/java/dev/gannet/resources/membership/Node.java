package dev.gannet.resources.membership;

import dev.gannet.core.control.NodeId;
import java.time.Instant;

/**
 * What a node says of itself.
 *
 * @param warehouse empty unless it is an executor
 * @param threads with {@code memoryBytes}, what an executor has for queries
 * @param address where a coordinator takes SQL clients, or a forward node its peers
 */
public record Node(
    NodeId id,
    NodeRole role,
    String host,
    long pid,
    String warehouse,
    Node.State state,
    int threads,
    long memoryBytes,
    String address,
    Instant started) {
  /** Whether it takes new work. */
  public enum State {
    READY,
    DRAINING
  }

  /** A node of this process that is not an executor. */
  public static Node of(NodeId id, NodeRole role, String host, String address) {
    return new Node(
        id,
        role,
        host,
        ProcessHandle.current().pid(),
        "",
        State.READY,
        0,
        0,
        address,
        Instant.now());
  }

  /** An executor of this process. */
  public static Node executor(
      NodeId id, String host, String warehouse, int threads, long memoryBytes) {
    return new Node(
        id,
        NodeRole.EXECUTOR,
        host,
        ProcessHandle.current().pid(),
        warehouse,
        State.READY,
        threads,
        memoryBytes,
        "",
        Instant.now());
  }

  public Node draining() {
    return new Node(
        id, role, host, pid, warehouse, State.DRAINING, threads, memoryBytes, address, started);
  }

  public Node withMemory(long bytes) {
    return new Node(id, role, host, pid, warehouse, state, threads, bytes, address, started);
  }
}
