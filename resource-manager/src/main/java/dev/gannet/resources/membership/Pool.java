package dev.gannet.resources.membership;

import dev.gannet.core.control.NodeId;
import dev.gannet.resources.admission.Capacity;
import java.util.List;

/** The executors of one warehouse that take new queries, at one moment. */
public record Pool(List<NodeId> executors, Capacity capacity) {
  public static final Pool EMPTY = new Pool(List.of(), Capacity.NONE);

  static Pool of(List<Node> nodes) {
    return new Pool(
        nodes.stream().map(Node::id).toList(),
        new Capacity(
            nodes.size(),
            nodes.stream().mapToInt(Node::threads).sum(),
            nodes.stream().mapToLong(Node::memoryBytes).sum()));
  }
}
