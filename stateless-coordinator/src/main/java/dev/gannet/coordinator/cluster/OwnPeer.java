package dev.gannet.coordinator.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.gannet.coordinator.session.Sessions;
import dev.gannet.core.control.NodeId;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Answers for this coordinator's sessions and queries. */
record OwnPeer(NodeId self, Sessions own, QueryLog log) implements PeerCalls {
  @Override
  public CompletableFuture<List<SessionReport>> sessions() {
    return completedFuture(
        own.all().stream().map(session -> SessionReport.of(self, session)).toList());
  }

  @Override
  public CompletableFuture<List<QueryReport>> queries() {
    return completedFuture(
        log.all().stream().map(query -> query.report(self.name(), false)).toList());
  }

  @Override
  public CompletableFuture<List<QueryReport>> query(long id) {
    return completedFuture(
        log.find(id).map(query -> query.report(self.name(), true)).stream().toList());
  }

  @Override
  public CompletableFuture<Void> cancelQuery(long id) {
    log.find(id).ifPresent(LoggedQuery::cancel);
    return completedFuture(null);
  }

  @Override
  public CompletableFuture<Void> signal(int processId, boolean terminate) {
    if (terminate) {
      own.terminate(identity -> identity.processId() == processId);
    } else {
      own.cancel(processId);
    }
    return completedFuture(null);
  }

  @Override
  public CompletableFuture<Void> cancelRequest(int processId, int secret) {
    own.cancel(processId, secret);
    return completedFuture(null);
  }
}
