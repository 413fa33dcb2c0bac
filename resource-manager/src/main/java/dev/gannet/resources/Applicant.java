package dev.gannet.resources;

import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.admission.QueueLimits;
import java.util.concurrent.CompletableFuture;

/** The session that a grant is for. Its own thread makes these calls. */
public interface Applicant {
  /** Where its statements run, and within what limits. */
  record Terms(Warehouse warehouse, QueueLimits limits) {}

  Terms terms();

  /** Blocks until something has happened or failed, or throws if the session is interrupted. */
  void await(CompletableFuture<?> event);
}
