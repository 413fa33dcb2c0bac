package dev.gannet.resources;

import dev.gannet.core.control.NodeId;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.resources.membership.Membership;
import java.util.List;

/**
 * For work that no user waits for. It joins no queue, and neither resumes a warehouse nor keeps one
 * from suspending: without executors it gets none, and the coordinator runs it.
 */
record BackgroundGrants(String warehouse, Membership membership, Placement placement)
    implements Grants {
  @Override
  public Grant preview(Demand demand) {
    List<NodeId> executors = membership.pool(warehouse).executors();
    Sizing sizing = Sizing.of(demand);
    return new Grant(
        executors.isEmpty()
            ? executors
            : placement.choose(
                demand.reads(), Math.min(sizing.wanted(), executors.size()), executors),
        sizing.reason());
  }

  @Override
  public Grant acquire(Demand demand) {
    Grant grant;
    do {
      grant = preview(demand);
    } while (!membership.use(grant));
    return grant;
  }

  @Override
  public Grant renew(Grant grant) {
    List<NodeId> executors =
        Placement.replaceLost(
            grant.executors(), membership::isAlive, membership.pool(warehouse).executors());
    Grant renewed = new Grant(executors, grant.reason());
    if ((executors.isEmpty() && !grant.executors().isEmpty()) || !membership.use(renewed)) {
      throw SqlError.of(
          SqlState.INSUFFICIENT_RESOURCES, "warehouse \"%s\" has lost its executors", warehouse);
    }
    release(grant);
    return renewed;
  }

  @Override
  public void release(Grant grant) {
    membership.unuse(grant);
  }
}
