package dev.gannet.resources;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.admission.Capacity;
import dev.gannet.resources.membership.Membership;
import dev.gannet.resources.membership.Pool;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes one session's statements through their queue, and places them. */
final class SessionGrants implements Grants {
  /** How long a statement waits in a warehouse that has no executors. */
  static final Duration EXECUTOR_PATIENCE = Duration.ofMinutes(5);

  private static final Duration RECHECK = Duration.ofSeconds(1);

  private record Held(Applicant.Terms terms, Claims.Ticket ticket, int executors) {}

  private final Applicant applicant;
  private final Membership membership;
  private final Claims claims;
  private final Placement placement;
  private final Supplier<Transaction> transactions;
  private final Map<Grant, Held> held = Collections.synchronizedMap(new IdentityHashMap<>());

  SessionGrants(
      Applicant applicant,
      Membership membership,
      Claims claims,
      Placement placement,
      Supplier<Transaction> transactions) {
    this.applicant = applicant;
    this.membership = membership;
    this.claims = claims;
    this.placement = placement;
    this.transactions = transactions;
  }

  @Override
  public Grant preview(Demand demand) {
    Applicant.Terms terms = applicant.terms();
    Pool pool = membership.pool(terms.warehouse().name());
    if (pool.executors().isEmpty()) {
      pool = onceResumed(terms.warehouse());
    }
    Sizing sizing = Sizing.of(demand);
    return grant(
        demand, sizing, terms.limits().allow(sizing.wanted(), pool.capacity(), 0, 0), terms, pool);
  }

  /** Stand-ins, so that EXPLAIN need not wake a warehouse. */
  private static Pool onceResumed(Warehouse warehouse) {
    int count = warehouse.resume().executors();
    return new Pool(
        IntStream.range(0, count).mapToObj(i -> new NodeId("executor-" + i)).toList(),
        new Capacity(count, count, Long.MAX_VALUE));
  }

  private Grant grant(Demand demand, Sizing sizing, int allowed, Applicant.Terms terms, Pool pool) {
    int available = pool.executors().size();
    int count = Math.min(allowed, available);
    return new Grant(
        placement.choose(demand.reads(), count, pool.executors()),
        sizing.explain(count, available, terms.limits().name()));
  }

  @Override
  public Grant acquire(Demand demand) {
    Applicant.Terms terms = applicant.terms();
    Sizing sizing = Sizing.of(demand);
    Claims.Ticket ticket = claims.claim(terms, sizing.wanted(), !held.isEmpty());
    try {
      awaitAdmission(ticket, terms);
      int allowed = ticket.admitted().join();
      while (true) {
        Grant grant = grant(demand, sizing, allowed, terms, awaitExecutors(terms));
        if (membership.use(grant)) {
          held.put(grant, new Held(terms, ticket, grant.executors().size()));
          return grant;
        }
      }
    } catch (RuntimeException | Error e) {
      ticket.close();
      throw e;
    }
  }

  @Override
  public Grant renew(Grant grant) {
    Held hold = requireNonNull(held.get(grant));
    while (true) {
      boolean anyLeft = grant.executors().stream().anyMatch(membership::isAlive);
      Pool pool =
          anyLeft ? membership.pool(hold.terms().warehouse().name()) : awaitExecutors(hold.terms());
      List<NodeId> kept =
          Placement.replaceLost(grant.executors(), membership::isAlive, pool.executors());
      Grant renewed =
          new Grant(
              Stream.concat(kept.stream(), pool.executors().stream())
                  .distinct()
                  .limit(hold.executors())
                  .toList(),
              grant.reason());
      if (!renewed.executors().isEmpty() && membership.use(renewed)) {
        held.put(renewed, hold);
        held.remove(grant);
        membership.unuse(grant);
        return renewed;
      }
    }
  }

  @Override
  public void release(Grant grant) {
    Held hold = held.remove(grant);
    if (hold != null) {
      membership.unuse(grant);
      hold.ticket().close();
    }
  }

  private void awaitAdmission(Claims.Ticket ticket, Applicant.Terms terms) {
    Stopwatch empty = Stopwatch.createStarted();
    while (!ticket.admitted().isDone()) {
      checkPool(terms, empty);
      awaitBriefly(ticket.admitted());
    }
  }

  /** For a statement that was admitted, and finds that the executors have gone since. */
  private Pool awaitExecutors(Applicant.Terms terms) {
    String name = terms.warehouse().name();
    Pool pool = membership.pool(name);
    if (!pool.executors().isEmpty()) {
      return pool;
    }
    Stopwatch empty = Stopwatch.createStarted();
    while (pool.executors().isEmpty()) {
      // A claim that waits is what makes a warehouse resume.
      try (Claims.Ticket _ = claims.claim(terms, 1, true)) {
        CompletableFuture<Void> change = membership.nextChange();
        if (checkPool(terms, empty)) {
          awaitBriefly(change);
        }
      }
      pool = membership.pool(name);
    }
    return pool;
  }

  /** Says whether the warehouse has no executors, and refuses to wait if none are going to come. */
  private boolean checkPool(Applicant.Terms terms, Stopwatch empty) {
    String name = terms.warehouse().name();
    if (!membership.pool(name).executors().isEmpty()) {
      empty.reset().start();
      return false;
    }
    try (Transaction now = transactions.get()) {
      Warehouse warehouse = Warehouse.named(now, name);
      if (warehouse.wanted() == 0 && !warehouse.autoResume()) {
        throw SqlError.of(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "warehouse \"%s\" is suspended", name)
            .hint("Use ALTER WAREHOUSE ... RESUME.");
      }
    }
    if (empty.elapsed().compareTo(EXECUTOR_PATIENCE) > 0) {
      throw SqlError.of(
              SqlState.INSUFFICIENT_RESOURCES, "no executor is running in warehouse \"%s\"", name)
          .detail("None has come in %d minutes.", EXECUTOR_PATIENCE.toMinutes());
    }
    return true;
  }

  private void awaitBriefly(CompletableFuture<?> event) {
    applicant.await(
        event.thenRun(() -> {}).completeOnTimeout(null, RECHECK.toMillis(), TimeUnit.MILLISECONDS));
  }
}
