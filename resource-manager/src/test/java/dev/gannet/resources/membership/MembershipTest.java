package dev.gannet.resources.membership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.resources.Grant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MembershipTest {
  private static final Endpoint FORWARD = new Endpoint("host", 1);

  private final Membership membership = new Membership("cluster", Set.of(), List::of);
  private final Node forward =
      Node.of(new NodeId("forward", null, FORWARD), NodeRole.FORWARD, "host", "");
  private final Node executor =
      Node.executor(new NodeId("executor", new Endpoint("host", 2), FORWARD), "host", "w", 1, 1);
  private final List<NodeId> deaths = new ArrayList<>();
  private final CompletableFuture<Void> forwardAttendance =
      membership.attend(forward, Optional.empty());

  @BeforeEach
  void join() {
    assertThat(membership.attend(executor, Optional.of("cluster"))).isNotDone();
    var _ = membership.onDeath(deaths::add);
  }

  @Test
  void anExecutorDiesWithItsForwardNode() {
    assertThat(membership.pool("w").executors()).containsExactly(executor.id());
    forwardAttendance.cancel(false);
    assertThat(deaths).containsExactlyInAnyOrder(forward.id(), executor.id());
    assertThat(membership.pool("w")).isEqualTo(Pool.EMPTY);
    var _ = membership.attend(forward, Optional.empty());
    assertThat(membership.isAlive(executor.id())).isTrue();
  }

  @Test
  void aBeatClearsSuspicion() {
    membership.suspect(executor.id());
    assertThat(deaths).containsExactly(executor.id());
    var _ = membership.beat(executor);
    assertThat(membership.isAlive(executor.id())).isTrue();
  }

  @Test
  void aDrainingExecutorIsInUseUntilItsLastGrantEnds() {
    Grant grant = new Grant(List.of(executor.id()), "");
    assertThat(membership.use(grant)).isTrue();
    assertThat(membership.beat(executor.draining()).join().inUse()).isTrue();
    assertThat(membership.pool("w")).isEqualTo(Pool.EMPTY);
    membership.unuse(grant);
    assertThat(membership.beat(executor.draining()).join().inUse()).isFalse();
    assertThat(membership.use(grant)).isFalse();
    assertThat(deaths).isEmpty();
  }

  @Test
  void anotherClustersNodeIsRefused() {
    Node stranger = Node.executor(new NodeId("stranger"), "host", "w", 1, 1);
    assertThat(membership.attend(stranger, Optional.of("other"))).isCompletedExceptionally();
    assertThat(membership.isAlive(stranger.id())).isFalse();
  }
}
