package dev.gannet.coordinator.cluster;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What coordinators ask of each other. The caller checks its user's rights. */
public interface PeerCalls {
  CompletableFuture<List<SessionReport>> sessions();

  CompletableFuture<List<QueryReport>> queries();

  /** The query with its profile, if it is this coordinator's. */
  CompletableFuture<List<QueryReport>> query(long id);

  CompletableFuture<Void> cancelQuery(long id);

  /** Cancels a session's statement, or ends the session. */
  CompletableFuture<Void> signal(int processId, boolean terminate);

  /** A client's cancel request, which may have reached any coordinator. */
  CompletableFuture<Void> cancelRequest(int processId, int secret);
}
