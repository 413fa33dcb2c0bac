package dev.gannet.core.control;

/** The transport of control messages. */
public interface Rpc {
  void serve(NodeId node, ExecutorCalls executor);

  void serve(NodeId node, CoordinatorCalls coordinator);

  ExecutorCalls executor(NodeId node);

  CoordinatorCalls coordinator(NodeId node);
}
