package dev.gannet.resources;

import dev.gannet.core.control.NodeId;
import java.util.function.Consumer;

/**
 * Which nodes this process believes to be alive. An executor counts as dead while its host has no
 * forward node. A node that was only slow or cut off comes back to life under the same id.
 */
public interface Liveness {
  /** Ends what it was given for. */
  interface Subscription extends AutoCloseable {
    @Override
    void close();
  }

  boolean isAlive(NodeId node);

  /** Has a listener told of each death from now on, on any thread. It must not block. */
  Subscription onDeath(Consumer<NodeId> listener);

  /** Reports that a node could not be reached. It counts as dead until it is next heard from. */
  void suspect(NodeId node);
}
