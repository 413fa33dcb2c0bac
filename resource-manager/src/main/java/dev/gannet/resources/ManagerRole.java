package dev.gannet.resources;

import dev.gannet.core.control.NodeId;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.Roster;
import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.admission.Admission;
import dev.gannet.resources.admission.AdmissionCalls;
import dev.gannet.resources.admission.Capacity;
import dev.gannet.resources.admission.Claim;
import dev.gannet.resources.admission.ClaimReport;
import dev.gannet.resources.admission.QueueLoad;
import dev.gannet.resources.membership.Membership;
import dev.gannet.resources.scaling.Autoscaler;
import dev.gannet.resources.scaling.Fleet;
import dev.gannet.resources.scaling.Provisioner;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The manager's role in one coordinator: the queues, and the size of every warehouse. While another
 * coordinator holds the lease, it does nothing and answers nothing.
 */
final class ManagerRole implements AdmissionCalls, AutoCloseable {
  private static final Duration SCALING_INTERVAL = Duration.ofMillis(250);

  private record Term(long number, Admission admission, Autoscaler autoscaler) {}

  private final Membership membership;
  private final Roster roster;
  private final Supplier<Transaction> transactions;
  private final Provisioner provisioner;
  private final Periodic scaling;
  private volatile @Nullable Term term;

  ManagerRole(
      Membership membership,
      Roster roster,
      Supplier<Transaction> transactions,
      Provisioner provisioner) {
    this.membership = membership;
    this.roster = roster;
    this.transactions = transactions;
    this.provisioner = provisioner;
    scaling = Periodic.start("scaling", SCALING_INTERVAL, this::scale);
  }

  /** Begins or ends a term as the lease says. One thread calls it at a time. */
  void follow(Roster.View view, NodeId self) {
    Term present = term;
    boolean holds = view.lease().holder().equals(self);
    if (holds && present != null && present.number() == view.lease().term()) {
      return;
    }
    term =
        holds
            ? new Term(
                view.lease().term(),
                new Admission(
                    name -> membership.pool(name).capacity(), Set.copyOf(view.coordinators())),
                new Autoscaler())
            : null;
    if (present != null) {
      present.admission().close();
    }
  }

  /** Acts on the nodes that have come and gone. */
  void review() {
    Term present = term;
    if (present != null) {
      present.admission().review(membership::isAlive);
    }
  }

  void hasten() {
    scaling.hasten();
  }

  private void scale() {
    Term present = term;
    if (present == null) {
      return;
    }
    Map<String, Integer> wanted = new HashMap<>();
    try (Transaction transaction = transactions.get()) {
      List<Warehouse> warehouses = Warehouse.all(transaction);
      Optional<List<QueueLoad>> loads = present.admission().knownLoads();
      present.autoscaler().retain(warehouses);
      for (Warehouse warehouse : warehouses) {
        Capacity capacity = membership.pool(warehouse.name()).capacity();
        Warehouse next =
            loads
                .map(
                    known -> present.autoscaler().decide(warehouse, capacity, known, Instant.now()))
                .orElse(warehouse);
        if (!next.equals(warehouse)) {
          transaction.replace(warehouse, next);
        }
        wanted.put(next.name(), next.wanted());
      }
      transaction.commit();
    } catch (SqlError e) {
      // A user has changed the warehouse meanwhile, and the next run starts from that.
      if (e.state() == SqlState.SERIALIZATION_FAILURE || e.state() == SqlState.UNDEFINED_OBJECT) {
        return;
      }
      throw e;
    }
    provisioner.provide(new Fleet(present.number(), roster.wantedCoordinators(), wanted));
  }

  @Override
  public CompletableFuture<Optional<Integer>> admit(Claim claim) {
    Term present = term;
    if (present == null) {
      return CompletableFuture.completedFuture(Optional.empty());
    }
    CompletableFuture<Optional<Integer>> answer = present.admission().admit(claim);
    if (membership.pool(claim.warehouse()).executors().isEmpty()) {
      hasten();
    }
    return answer;
  }

  @Override
  public void release(NodeId coordinator, long number) {
    Term present = term;
    if (present != null) {
      present.admission().release(coordinator, number);
    }
  }

  @Override
  public void report(ClaimReport report) {
    Term present = term;
    if (present != null) {
      present.admission().report(report);
    }
  }

  @Override
  public CompletableFuture<Optional<List<QueueLoad>>> loads() {
    Term present = term;
    return present == null
        ? CompletableFuture.completedFuture(Optional.empty())
        : present.admission().loads();
  }

  @Override
  public void close() {
    scaling.close();
    Term present = term;
    term = null;
    if (present != null) {
      present.admission().close();
    }
  }
}
