package dev.gannet.pgwire.message;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Bytes;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a client sends. An empty name is that of the unnamed statement or portal. */
public sealed interface FrontendMessage {
  /** A message that belongs before the end of login. */
  sealed interface Greeting extends FrontendMessage {}

  /** A message of the extended query protocol, after whose failure all is skipped up to Sync. */
  sealed interface Extended extends FrontendMessage {}

  /** Asks for SSL or GSSAPI encryption. */
  record EncryptionRequest(boolean ssl) implements Greeting {}

  /** Asks, on a connection of its own, to cancel what another connection is running. */
  record CancelRequest(int processId, int secret) implements Greeting {}

  /** Opens a session in protocol 3.{@code minorVersion}. */
  record Startup(int minorVersion, Map<String, String> parameters) implements Greeting {}

  /** The first answer to a request for SASL authentication. */
  record SaslInitialResponse(String mechanism, String data) implements Greeting {}

  /** A later answer in SASL authentication. */
  record SaslResponse(String data) implements Greeting {}

  /** Any number of statements, to be run at once. */
  record Query(String sql) implements FrontendMessage {}

  /** Prepares a statement. A parameter's type is left open by the OID 0. */
  record Parse(String statement, String sql, List<Integer> parameterOids) implements Extended {}

  /** Makes a portal of a statement and values for its parameters. */
  record Bind(
      String portal,
      String statement,
      List<Format> parameterFormats,
      List<@Nullable Bytes> parameters,
      List<Format> resultFormats)
      implements Extended {}

  /** What a name in Describe or Close stands for. */
  enum Target {
    STATEMENT,
    PORTAL
  }

  /** Asks for the types of parameters and results. */
  record Describe(Target target, String name) implements Extended {}

  /** Runs a portal, to its end unless {@code maxRows} is positive. */
  record Execute(String portal, int maxRows) implements Extended {}

  /** Drops a statement or portal. */
  record Close(Target target, String name) implements Extended {}

  /** Asks for the replies so far. */
  record Flush() implements Extended {}

  /** Ends a series of extended messages, and its implicit transaction. */
  record Sync() implements FrontendMessage {}

  /** Some of a COPY's input, cut anywhere. */
  record CopyData(Bytes data) implements FrontendMessage {}

  /** Ends a COPY's input. */
  record CopyDone() implements FrontendMessage {}

  /** Abandons a COPY. */
  record CopyFail(String reason) implements FrontendMessage {}

  /** Ends the session. */
  record Terminate() implements FrontendMessage {}

  /**
   * A message whose content cannot be used. Its length was sound, so the next one can be read.
   *
   * @param extended whether it was meant as an {@link Extended} message
   */
  record Rejected(SqlError error, boolean extended) implements FrontendMessage {}

  /** Bytes that are no message. Nothing follows, since there is no telling where one starts. */
  record Garbage(SqlError error) implements FrontendMessage {}
}
