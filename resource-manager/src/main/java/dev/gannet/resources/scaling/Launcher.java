package dev.gannet.resources.scaling;

import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.membership.NodeRole;

/** Starts nodes for a {@link Supervisor}. */
public interface Launcher {
  /**
   * A node's place in the fleet. Its replacement has the same, and so the same name and cache.
   *
   * @param warehouse empty unless it is an executor
   * @param index from 0, among those of its role and warehouse
   */
  record Slot(NodeRole role, String warehouse, int index) {
    public String name() {
      boolean plain = warehouse.isEmpty() || warehouse.equals(Warehouse.DEFAULT.name());
      return (plain ? "" : warehouse + "-") + role + "-" + index;
    }
  }

  /** A node that was started. */
  interface Handle {
    boolean isRunning();

    /** Asks it to finish its work and stop. It does not block. */
    void retire();

    /** Stops it without waiting for its work. It does not block for long. */
    void stop();
  }

  /** Starts a node, without waiting for it to be ready. */
  Handle launch(Slot slot);
}
