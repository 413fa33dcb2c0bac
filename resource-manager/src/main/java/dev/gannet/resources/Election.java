package dev.gannet.resources;

import dev.gannet.core.control.NodeId;
import dev.gannet.metadata.cluster.Roster;
import java.time.Duration;
import java.util.function.Predicate;

/** One coordinator's part in choosing who holds the manager's role. */
final class Election {
  static final Duration INTERVAL = Duration.ofSeconds(1);

  /**
   * A holder may miss so many rounds. Rounds are counted, not timed, so a pause of this process or
   * of the store is not held against it.
   */
  static final int LEASE_ROUNDS = 3;

  private final Roster roster;
  private final NodeId self;
  private volatile Roster.View view;
  private int silentRounds;
  private int unreachableRounds;

  /** Enrols the coordinator, which takes the role if it is free. */
  Election(Roster roster, NodeId self) {
    this.roster = roster;
    this.self = self;
    view = roster.renew(self, 0, Roster.NO_TERM);
  }

  Roster.View view() {
    return view;
  }

  /**
   * Renews the lease, or challenges a holder that has stopped renewing it. A holder that renews but
   * is cut off is challenged too, unless it reaches more of the cluster than this one does.
   *
   * @param reach how many nodes this coordinator can reach
   */
  Roster.View round(int reach, Predicate<NodeId> reachable) {
    Roster.Lease last = view.lease();
    boolean challenge =
        silentRounds >= LEASE_ROUNDS
            || (unreachableRounds >= LEASE_ROUNDS && reach >= last.reach());
    view = roster.renew(self, reach, challenge ? last.term() : Roster.NO_TERM);
    Roster.Lease lease = view.lease();
    boolean sameRival = lease.term() == last.term() && !lease.holder().equals(self);
    silentRounds = sameRival && lease.renewals() == last.renewals() ? silentRounds + 1 : 0;
    unreachableRounds = sameRival && !reachable.test(lease.holder()) ? unreachableRounds + 1 : 0;
    return view;
  }
}
