package dev.gannet.coordinator.connection;

import dev.gannet.coordinator.cluster.Peers;
import dev.gannet.coordinator.session.Deadline;
import dev.gannet.coordinator.session.Interrupts;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.session.Sessions;
import dev.gannet.coordinator.statement.Services;
import dev.gannet.coordinator.statement.Statements;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.pgwire.message.BackendMessage;
import dev.gannet.pgwire.message.BackendMessage.ReadyForQuery;
import dev.gannet.pgwire.message.FrontendMessage;
import dev.gannet.pgwire.message.Severity;
import java.util.Optional;
import java.util.concurrent.Future;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The life of a session's thread: it takes messages in turn, and recovers from their failures. */
final class Connection implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

  private final ClientChannel client;
  private final Sessions sessions;
  private final Peers peers;
  private final Session session;
  private final int secret;
  private final QueryProtocol queries;
  private boolean skippingToSync;

  Connection(
      ClientChannel client, Services services, Sessions.Admitted admitted, Statements statements) {
    this.client = client;
    sessions = services.sessions();
    peers = services.peers();
    session = admitted.session();
    secret = admitted.secret();
    queries = new QueryProtocol(client, session, statements);
  }

  @Override
  public void run() {
    try {
      greet();
      for (FrontendMessage message = next();
          !(message instanceof FrontendMessage.Terminate);
          message = next()) {
        try (Interrupts.Scope _ = deadline(false)) {
          handle(message);
        }
      }
    } catch (RuntimeException | Error failure) {
      client.send(BackendMessage.Report.fatal(logged(failure)));
    } finally {
      end();
    }
  }

  private void greet() {
    session.start(peers::requireRoomFor);
    reportSettings();
    client.send(new BackendMessage.BackendKeyData(session.identity().processId(), secret));
    ready();
  }

  private void end() {
    try {
      session.end();
    } finally {
      sessions.close(session);
      client.close();
    }
  }

  private FrontendMessage next() {
    throwIfTerminated();
    FrontendMessage message = client.poll();
    if (message == null) {
      session.interrupts().setBusy(false);
      try (Interrupts.Scope _ = deadline(true)) {
        message = client.take();
      }
    }
    session.interrupts().setBusy(true);
    session.showBusy(true);
    return message;
  }

  private Interrupts.Scope deadline(boolean idle) {
    Optional<Future<?>> timer =
        Deadline.of(session, idle)
            .map(
                deadline ->
                    client.schedule(
                        () -> session.interrupts().terminate(deadline.reason()), deadline.left()));
    return () -> timer.ifPresent(running -> running.cancel(false));
  }

  private void handle(FrontendMessage message) {
    if (skippingToSync && !(message instanceof FrontendMessage.Sync)) {
      return;
    }
    switch (message) {
      case FrontendMessage.Query(String sql) -> {
        attempt(() -> queries.simple(sql));
        ready();
      }
      case FrontendMessage.Extended step -> skippingToSync = !attempt(() -> queries.extended(step));
      case FrontendMessage.Sync() -> {
        skippingToSync = false;
        attempt(session.transaction()::finishImplicit);
        ready();
      }
      case FrontendMessage.Rejected(SqlError error, boolean extended) -> {
        recover(error);
        skippingToSync = extended;
        if (!extended) {
          ready();
        }
      }
      // The rest of a COPY that has already failed.
      case FrontendMessage.CopyData _, FrontendMessage.CopyDone _, FrontendMessage.CopyFail _ -> {}
      case FrontendMessage.Greeting _, FrontendMessage.Garbage _, FrontendMessage.Terminate _ ->
          throw SqlError.internal("%s reached a session", message.getClass().getSimpleName());
    }
  }

  private boolean attempt(Runnable work) {
    try {
      work.run();
      return true;
    } catch (RuntimeException | Error failure) {
      recover(logged(failure));
      return false;
    }
  }

  private void recover(SqlError error) {
    throwIfTerminated();
    session.transaction().fail();
    session.interrupts().setBusy(false);
    client.send(new BackendMessage.Report(Severity.ERROR, error, queries.sql()));
    client.flush();
  }

  private void ready() {
    session.interrupts().setBusy(false);
    session.showBusy(false);
    reportSettings();
    client.send(
        switch (session.transaction().state()) {
          case NONE, IMPLICIT -> ReadyForQuery.IDLE;
          case BLOCK -> ReadyForQuery.IN_TRANSACTION;
          case FAILED -> ReadyForQuery.FAILED;
        });
    client.flush();
  }

  private void reportSettings() {
    session
        .settings()
        .reportChanges(
            (name, value) -> client.send(new BackendMessage.ParameterStatus(name, value)));
  }

  private void throwIfTerminated() {
    Optional<SqlError> reason = session.interrupts().termination();
    if (reason.isPresent()) {
      throw reason.get();
    }
  }

  private SqlError logged(Throwable failure) {
    SqlError error = SqlError.from(failure);
    if (error.state() == SqlState.INTERNAL_ERROR) {
      LOG.error("internal error in session {}", session.identity().processId(), error);
    }
    return error;
  }
}
