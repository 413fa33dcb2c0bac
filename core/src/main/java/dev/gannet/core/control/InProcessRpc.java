package dev.gannet.core.control;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Carries control messages between the roles of one process, as plain calls. */
public final class InProcessRpc implements Rpc {
  private final Map<NodeId, ExecutorCalls> executors = new ConcurrentHashMap<>();
  private final Map<NodeId, CoordinatorCalls> coordinators = new ConcurrentHashMap<>();

  @Override
  public void serve(NodeId node, ExecutorCalls executor) {
    executors.put(node, executor);
  }

  @Override
  public void serve(NodeId node, CoordinatorCalls coordinator) {
    coordinators.put(node, coordinator);
  }

  @Override
  public ExecutorCalls executor(NodeId node) {
    return find(executors, node);
  }

  @Override
  public CoordinatorCalls coordinator(NodeId node) {
    return find(coordinators, node);
  }

  private static <T> T find(Map<NodeId, T> nodes, NodeId node) {
    T found = nodes.get(node);
    if (found == null) {
      throw SqlError.of(SqlState.CONNECTION_FAILURE, "node \"%s\" is not running", node);
    }
    return found;
  }
}
