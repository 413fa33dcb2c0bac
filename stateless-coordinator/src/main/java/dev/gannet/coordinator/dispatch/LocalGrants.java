package dev.gannet.coordinator.dispatch;

import dev.gannet.resources.Demand;
import dev.gannet.resources.Grant;
import dev.gannet.resources.Grants;
import java.util.List;

/**
 * Leaves a query to the coordinator's own executor, so that it needs no warehouse and joins no
 * queue.
 */
public enum LocalGrants implements Grants {
  INSTANCE;

  private static final Grant NONE = new Grant(List.of(), "the coordinator runs it");

  @Override
  public Grant preview(Demand demand) {
    return NONE;
  }

  @Override
  public Grant acquire(Demand demand) {
    return NONE;
  }

  @Override
  public Grant renew(Grant grant) {
    return NONE;
  }

  @Override
  public void release(Grant grant) {}
}
