package dev.gannet.resources.membership;

import dev.gannet.core.control.NodeId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What every node asks of every coordinator. */
public interface MembershipCalls {
  /**
   * The answer to a beat.
   *
   * @param inUse whether one of this coordinator's queries holds the node
   */
  record Reply(List<NodeId> coordinators, boolean inUse) {}

  /**
   * Makes a node a member for as long as the call is open. It never completes: the node cancels it
   * to leave, and the transport does when the node dies or falls silent.
   *
   * @param storesOf the cluster whose stores it has opened, if any. It is refused unless that is
   *     this one
   */
  CompletableFuture<Void> attend(Node node, Optional<String> storesOf);

  /** The id of the cluster and its incarnation. */
  CompletableFuture<String> cluster();

  /** Brings a member's description up to date, and clears any suspicion of it. */
  CompletableFuture<Reply> beat(Node node);

  CompletableFuture<List<NodeId>> coordinators();

  /** Those that this coordinator believes to be alive. */
  CompletableFuture<List<Node>> nodes();
}
