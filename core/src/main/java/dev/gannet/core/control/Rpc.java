package dev.gannet.core.control;

/**
 * The transport of control messages. A set of calls is an interface whose methods do not block, and
 * return nothing or a {@code CompletableFuture}.
 *
 * <p>Calls from one process to another start in the order they were made. A call has no time limit,
 * but fails with {@code 08006} once its node is dead or silent; one that returns nothing is then
 * dropped. The callee's future is cancelled when the caller cancels its own, or is lost.
 */
public interface Rpc {
  <T> void serve(NodeId node, Class<T> calls, T server);

  /** Stops serving all calls to a node. */
  void withdraw(NodeId node);

  <T> T client(NodeId node, Class<T> calls);

  default void serve(NodeId node, ExecutorCalls executor) {
    serve(node, ExecutorCalls.class, executor);
  }

  default void serve(NodeId node, CoordinatorCalls coordinator) {
    serve(node, CoordinatorCalls.class, coordinator);
  }

  default ExecutorCalls executor(NodeId node) {
    return client(node, ExecutorCalls.class);
  }

  default CoordinatorCalls coordinator(NodeId node) {
    return client(node, CoordinatorCalls.class);
  }
}
