package dev.gannet.coordinator.optimizer.calcite;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * The ways to join some inputs, for a search to choose among.
 *
 * @param <T> a tree of joins over some of the inputs
 */
public interface JoinSpace<T> {
  /** A reason to join: a tree with all of these inputs may be joined to that later input. */
  record Edge(BitSet inputs, int laterInput) {}

  List<T> inputs();

  List<Edge> edges();

  /** The join of two trees, in either order, unless it would change the result. */
  Optional<T> join(T first, T second);

  double rows(T tree);

  double cost(T tree);
}
