package dev.gannet.resources;

import com.google.common.base.Stopwatch;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.Roster;
import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.admission.AdmissionCalls;
import dev.gannet.resources.admission.QueueLoad;
import dev.gannet.resources.membership.Membership;
import dev.gannet.resources.membership.MembershipCalls;
import dev.gannet.resources.scaling.Fleet;
import dev.gannet.resources.scaling.Provisioner;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One coordinator's part in managing the cluster. Each coordinator knows every node, and sizes and
 * places its own queries. The one that holds the lease also runs the queues and scales warehouses.
 * Any thread may call it.
 */
public final class ResourceManager implements AutoCloseable {
  private static final Duration REPORT_INTERVAL = Duration.ofMillis(250);

  /** Long enough for another coordinator to take over the role. */
  private static final Duration MANAGER_PATIENCE = Duration.ofSeconds(20);

  private final NodeId self;
  private final Roster roster;
  private final Supplier<Transaction> transactions;
  private final Election election;
  private final Membership membership;
  private final Claims claims;
  private final ManagerRole role;
  private final Placement placement = new Placement();
  private final Periodic elections;
  private final Periodic reports;
  private final int seat;

  /**
   * Enrols a coordinator, and starts to take registrations and claims.
   *
   * @param localExecutor the coordinator's own, which is in no warehouse
   */
  public ResourceManager(
      NodeId self,
      NodeId localExecutor,
      String cluster,
      Rpc rpc,
      Roster roster,
      Supplier<Transaction> transactions,
      Provisioner provisioner) {
    this.self = self;
    this.roster = roster;
    this.transactions = transactions;
    election = new Election(roster, self);
    seat = election.view().seat();
    membership =
        new Membership(cluster, Set.of(self, localExecutor), () -> election.view().coordinators());
    claims = new Claims(self, rpc, () -> election.view().lease().holder());
    role = new ManagerRole(membership, roster, transactions, provisioner);
    rpc.serve(self, MembershipCalls.class, membership);
    rpc.serve(self, AdmissionCalls.class, role);
    role.follow(election.view(), self);
    claims.report();
    reports = Periodic.start("claims", REPORT_INTERVAL, this::report);
    elections = Periodic.start("election", Election.INTERVAL, this::elect);
    reviewAtNextChange();
  }

  private void reviewAtNextChange() {
    var _ =
        membership
            .nextChange()
            .thenRun(
                () -> {
                  reviewAtNextChange();
                  reports.hasten();
                });
  }

  private void elect() {
    long term = election.view().lease().term();
    Roster.View view = election.round(membership.alive().size(), membership::isAlive);
    role.follow(view, self);
    if (view.lease().term() != term) {
      claims.redirect();
      reports.hasten();
    }
  }

  private void report() {
    claims.report();
    role.review();
  }

  public Membership membership() {
    return membership;
  }

  /** A small number that no other live coordinator has. */
  public int seat() {
    return seat;
  }

  /** The coordinator that holds the manager's role, as far as this one knows. */
  public NodeId manager() {
    return election.view().lease().holder();
  }

  public boolean isManager() {
    return manager().equals(self);
  }

  public Grants grants(Applicant applicant) {
    return new SessionGrants(applicant, membership, claims, placement, transactions);
  }

  /** For work such as compaction, in the default warehouse. */
  public Grants backgroundGrants() {
    return new BackgroundGrants(Warehouse.DEFAULT.name(), membership, placement);
  }

  /** What every queue is doing. It blocks while the role is changing hands. */
  public List<QueueLoad> loads(Consumer<CompletableFuture<?>> await) {
    Stopwatch waited = Stopwatch.createStarted();
    while (waited.elapsed().compareTo(MANAGER_PATIENCE) < 0) {
      CompletableFuture<Optional<List<QueueLoad>>> answer =
          claims
              .calls()
              .loads()
              .exceptionally(_ -> Optional.empty())
              .completeOnTimeout(
                  Optional.empty(), Election.INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
      await.accept(answer);
      if (answer.join().isPresent()) {
        return answer.join().get();
      }
      await.accept(
          new CompletableFuture<Void>()
              .completeOnTimeout(null, REPORT_INTERVAL.toMillis(), TimeUnit.MILLISECONDS));
    }
    throw SqlError.of(SqlState.CONNECTION_FAILURE, "the resource manager does not answer");
  }

  /** Has the manager act on a changed warehouse at once, if this coordinator is the manager. */
  public void warehousesChanged() {
    role.hasten();
  }

  public int wantedCoordinators() {
    return roster.wantedCoordinators();
  }

  public void wantCoordinators(int count) {
    if (count < 1 || count > Fleet.MAX_COORDINATORS) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "%d is outside the valid range for \"count\" (1 .. %d)",
          count,
          Fleet.MAX_COORDINATORS);
    }
    roster.wantCoordinators(count);
    role.hasten();
  }

  @Override
  public void close() {
    elections.close();
    reports.close();
    role.close();
    membership.dismissAll();
    roster.leave(self);
  }
}
