package dev.gannet.coordinator.cluster;

import dev.gannet.coordinator.dispatch.RunningQuery;
import dev.gannet.coordinator.session.Activity;
import dev.gannet.coordinator.session.Interrupts;
import dev.gannet.coordinator.session.Session;
import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.cluster.ResourceQueue;
import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.Applicant;
import dev.gannet.resources.admission.QueueLimits;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A session as the resource manager sees it. */
public final class SessionApplicant implements Applicant {
  private static final Activity.Wait QUEUE = new Activity.Wait("ResourceQueue", "admission");

  private final Session session;
  private Optional<LoggedQuery> starting = Optional.empty();

  public SessionApplicant(Session session) {
    this.session = session;
  }

  /** Starts a query, and keeps its entry in the log up to date until it runs or fails. */
  public RunningQuery start(LoggedQuery entry, Supplier<RunningQuery> dispatch) {
    starting = Optional.of(entry);
    try {
      RunningQuery query = dispatch.get();
      entry.run(query);
      return query;
    } catch (RuntimeException | Error e) {
      entry.fail(SqlError.from(e));
      throw e;
    } finally {
      starting = Optional.empty();
    }
  }

  @Override
  public Terms terms() {
    Catalog catalog = session.transaction().metadata();
    ResourceQueue queue = catalog.object(session.role().queue(), ResourceQueue.class).orElseThrow();
    starting.ifPresent(entry -> entry.enterQueue(queue.name()));
    return new Terms(
        Warehouse.named(catalog, session.settings().warehouse()), QueueLimits.of(queue, catalog));
  }

  @Override
  public void await(CompletableFuture<?> event) {
    try (Interrupts.Scope _ = session.activity().waitFor(QUEUE)) {
      session.interrupts().await(event);
    }
  }
}
