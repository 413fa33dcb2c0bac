package dev.gannet.resources;

import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.resources.admission.AdmissionCalls;
import dev.gannet.resources.admission.Claim;
import dev.gannet.resources.admission.ClaimReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The claims that one coordinator has made of whoever is the manager. */
final class Claims {
  /** How soon a claim is put again to a manager that was not there. */
  private static final Duration RETRY = Duration.ofMillis(100);

  private final NodeId self;
  private final Rpc rpc;
  private final Supplier<NodeId> manager;
  private final Map<Long, Ticket> open = new HashMap<>();
  private long lastNumber;

  Claims(NodeId self, Rpc rpc, Supplier<NodeId> manager) {
    this.self = self;
    this.rpc = rpc;
    this.manager = manager;
  }

  /** One claim, from its making to its release. */
  final class Ticket implements AutoCloseable {
    private final Claim claim;
    private final CompletableFuture<Integer> admitted = new CompletableFuture<>();
    private volatile CompletableFuture<?> call = CompletableFuture.completedFuture(null);

    private Ticket(Claim claim) {
      this.claim = claim;
    }

    /** Completes with the number of executors that it may use. */
    CompletableFuture<Integer> admitted() {
      return admitted;
    }

    private void ask() {
      if (admitted.isDone()) {
        return;
      }
      CompletableFuture<Optional<Integer>> answer = calls().admit(claim);
      call = answer;
      var _ =
          answer
              .exceptionally(_ -> Optional.empty())
              .thenAccept(count -> count.ifPresentOrElse(admitted::complete, this::askLater));
    }

    private void askLater() {
      CompletableFuture.delayedExecutor(RETRY.toMillis(), TimeUnit.MILLISECONDS).execute(this::ask);
    }

    @Override
    public void close() {
      if (forget(this)) {
        admitted.cancel(false);
        calls().release(self, claim.number());
      }
    }
  }

  Ticket claim(Applicant.Terms terms, int wanted, boolean nested) {
    Ticket ticket;
    synchronized (this) {
      ticket =
          new Ticket(
              new Claim(
                  self, ++lastNumber, terms.warehouse().name(), terms.limits(), wanted, nested));
      open.put(lastNumber, ticket);
    }
    ticket.ask();
    return ticket;
  }

  private synchronized boolean forget(Ticket ticket) {
    return open.remove(ticket.claim.number()) != null;
  }

  /** Tells the manager all that is open. */
  void report() {
    List<ClaimReport.Held> held = new ArrayList<>();
    List<Long> waiting = new ArrayList<>();
    long through;
    synchronized (this) {
      through = lastNumber;
      for (Ticket ticket : open.values()) {
        if (ticket.admitted.isDone()) {
          held.add(new ClaimReport.Held(ticket.claim, ticket.admitted.join()));
        } else {
          waiting.add(ticket.claim.number());
        }
      }
    }
    calls().report(new ClaimReport(self, through, held, waiting));
  }

  /**
   * Withdraws the claims that wait on a manager that has been replaced, so that they are put again.
   */
  void redirect() {
    List<Ticket> tickets;
    synchronized (this) {
      tickets = List.copyOf(open.values());
    }
    tickets.forEach(ticket -> ticket.call.cancel(false));
  }

  AdmissionCalls calls() {
    return rpc.client(manager.get(), AdmissionCalls.class);
  }
}
