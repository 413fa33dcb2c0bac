package dev.gannet.metadata.cluster;

import dev.gannet.core.control.NodeId;
import java.util.List;

/** Where coordinators find each other, and contend for the resource manager's role. */
public interface Roster {
  /** Seats are numbered from 1 to this. */
  int SEATS = 2000;

  /** Stands for no term. */
  long NO_TERM = 0;

  /**
   * The hold on the role. Nothing's safety rests on it.
   *
   * @param term rises whenever the role is taken
   * @param renewals rises while the holder is awake
   * @param reach how many nodes the holder can reach
   */
  record Lease(NodeId holder, long term, long renewals, int reach) {}

  /**
   * What one coordinator learns.
   *
   * @param seat a small number that no other live coordinator has
   */
  record View(int seat, List<NodeId> coordinators, Lease lease) {}

  /**
   * Enrols a coordinator if need be, and renews its lease. It takes the role if nobody holds it, or
   * if the term is the challenged one.
   */
  View renew(NodeId self, int reach, long challengedTerm);

  /** Strikes a coordinator off, and frees the role if it holds it. */
  void leave(NodeId self);

  /** How many coordinators should be running. */
  int wantedCoordinators();

  void wantCoordinators(int count);
}
