package dev.gannet.coordinator.connection;

import dev.gannet.coordinator.session.Interrupts;
import dev.gannet.coordinator.statement.CopyClient;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.pgwire.message.BackendMessage;
import dev.gannet.pgwire.message.FrontendMessage;
import org.jspecify.annotations.Nullable;

/** The messages by which a COPY's data comes and goes. */
final class CopyProtocol implements CopyClient {
  private final ClientChannel client;
  private final Interrupts interrupts;

  CopyProtocol(ClientChannel client, Interrupts interrupts) {
    this.client = client;
    this.interrupts = interrupts;
  }

  @Override
  public void beginInput(int columns) {
    client.send(new BackendMessage.CopyInResponse(columns));
    client.flush();
  }

  @Override
  public @Nullable Bytes read() {
    while (true) {
      switch (client.take()) {
        case FrontendMessage.CopyData(Bytes data) -> {
          return data;
        }
        case FrontendMessage.CopyDone() -> {
          return null;
        }
        case FrontendMessage.CopyFail(String reason) ->
            throw SqlError.of(SqlState.QUERY_CANCELED, "COPY from stdin failed: %s", reason);
        case FrontendMessage.Rejected rejected -> throw rejected.error();
        // A driver sends these after Execute without knowing that the statement is a COPY.
        case FrontendMessage.Flush(), FrontendMessage.Sync() -> {}
        case FrontendMessage other -> throw outOfStep(other);
      }
    }
  }

  @Override
  public void beginOutput(int columns) {
    client.send(new BackendMessage.CopyOutResponse(columns));
  }

  @Override
  public void write(ByteSink line) {
    client.send(new BackendMessage.CopyData(line));
  }

  @Override
  public void endOutput() {
    client.send(BackendMessage.Signal.COPY_DONE);
  }

  /** The client no longer knows where it is in the protocol, so its later messages mean nothing. */
  private SqlError outOfStep(FrontendMessage message) {
    SqlError error =
        SqlError.of(
            SqlState.PROTOCOL_VIOLATION,
            "unexpected %s message during COPY from stdin",
            message.getClass().getSimpleName());
    interrupts.terminate(error);
    return error;
  }
}
