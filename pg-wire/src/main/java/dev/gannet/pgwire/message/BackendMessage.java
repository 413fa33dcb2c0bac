package dev.gannet.pgwire.message;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import java.util.List;

/** What a server sends. Rows have no record: they are encoded straight from vectors. */
public sealed interface BackendMessage {
  /** A message without content. */
  enum Signal implements BackendMessage {
    PARSE_COMPLETE('1'),
    BIND_COMPLETE('2'),
    CLOSE_COMPLETE('3'),
    NO_DATA('n'),
    PORTAL_SUSPENDED('s'),
    EMPTY_QUERY('I'),
    COPY_DONE('c');

    final char type;

    Signal(char type) {
      this.type = type;
    }
  }

  /** Says that the server waits for a query, and in what state the transaction is. */
  enum ReadyForQuery implements BackendMessage {
    IDLE('I'),
    IN_TRANSACTION('T'),
    FAILED('E');

    final char status;

    ReadyForQuery(char status) {
      this.status = status;
    }
  }

  /** The answer to a request for encryption, which is one bare byte. */
  record Encryption(boolean accepted) implements BackendMessage {}

  /** Tells a client that asked for more that the server speaks 3.0, without these options. */
  record NegotiateProtocolVersion(List<String> unknownOptions) implements BackendMessage {}

  /** Asks for SASL authentication. */
  record AuthenticationSasl(String mechanism) implements BackendMessage {}

  /** A SASL challenge. */
  record AuthenticationSaslContinue(String data) implements BackendMessage {}

  /** The outcome of SASL authentication. */
  record AuthenticationSaslFinal(String data) implements BackendMessage {}

  /** Ends login. */
  record AuthenticationOk() implements BackendMessage {}

  /** What a CancelRequest for this connection must hold. */
  record BackendKeyData(int processId, int secret) implements BackendMessage {}

  /** The value of a setting that clients follow. */
  record ParameterStatus(String name, String value) implements BackendMessage {}

  /** The types of a statement's parameters. */
  record ParameterDescription(List<SqlType> types) implements BackendMessage {}

  /** One column of a result. It has no table if {@code tableOid} and its number there are 0. */
  record Field(String name, SqlType type, int tableOid, int columnNumber, Format format) {}

  /** The columns of a result. */
  record RowDescription(List<Field> fields) implements BackendMessage {}

  /** Ends a statement. */
  record CommandComplete(String tag) implements BackendMessage {}

  /** Asks for a COPY's input, as text. */
  record CopyInResponse(int columns) implements BackendMessage {}

  /** Announces a COPY's output, as text. */
  record CopyOutResponse(int columns) implements BackendMessage {}

  /** One line of a COPY's output. It is borrowed until the message has been encoded. */
  record CopyData(ByteSink line) implements BackendMessage {}

  /**
   * ErrorResponse or NoticeResponse.
   *
   * @param sql the text that the error's position points into, if there is one
   */
  record Report(Severity severity, SqlError error, String sql) implements BackendMessage {
    public static Report fatal(SqlError error) {
      return new Report(Severity.FATAL, error, "");
    }
  }
}
