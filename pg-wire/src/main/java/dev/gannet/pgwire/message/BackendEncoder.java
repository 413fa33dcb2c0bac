package dev.gannet.pgwire.message;

import static dev.gannet.pgwire.message.Frames.int16;
import static dev.gannet.pgwire.message.Frames.int32;
import static dev.gannet.pgwire.message.Frames.string;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.MessageToByteEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes {@link BackendMessage}s: as a Netty handler, or into a buffer that gathers many. */
public final class BackendEncoder extends MessageToByteEncoder<BackendMessage> {
  private static final int PROTOCOL_3_0 = 3 << 16;
  private static final int AUTHENTICATION_OK = 0;
  private static final int AUTHENTICATION_SASL = 10;
  private static final int AUTHENTICATION_SASL_CONTINUE = 11;
  private static final int AUTHENTICATION_SASL_FINAL = 12;

  public BackendEncoder() {
    super(BackendMessage.class);
  }

  @Override
  protected void encode(ChannelHandlerContext context, BackendMessage message, ByteBuf out) {
    ByteSink bytes = new ByteSink();
    write(message, bytes);
    out.writeBytes(bytes.array(), 0, bytes.size());
  }

  public static void write(BackendMessage message, ByteSink out) {
    switch (message) {
      case BackendMessage.Signal signal -> frame(out, signal.type, () -> {});
      case BackendMessage.ReadyForQuery ready -> frame(out, 'Z', () -> out.put(ready.status));
      case BackendMessage.Encryption(boolean accepted) -> out.put(accepted ? 'S' : 'N');
      case BackendMessage.NegotiateProtocolVersion(var options) ->
          frame(out, 'v', () -> negotiation(options, out));
      case BackendMessage.AuthenticationSasl(var mechanism) ->
          authentication(AUTHENTICATION_SASL, mechanism + "\0\0", out);
      case BackendMessage.AuthenticationSaslContinue(var data) ->
          authentication(AUTHENTICATION_SASL_CONTINUE, data, out);
      case BackendMessage.AuthenticationSaslFinal(var data) ->
          authentication(AUTHENTICATION_SASL_FINAL, data, out);
      case BackendMessage.AuthenticationOk() -> authentication(AUTHENTICATION_OK, "", out);
      case BackendMessage.BackendKeyData(int processId, int secret) ->
          frame(out, 'K', () -> out.window(2 * Integer.BYTES).putInt(processId).putInt(secret));
      case BackendMessage.ParameterStatus status -> frame(out, 'S', () -> status(status, out));
      case BackendMessage.ParameterDescription(var types) ->
          frame(out, 't', () -> parameters(types, out));
      case BackendMessage.RowDescription(var fields) -> frame(out, 'T', () -> fields(fields, out));
      case BackendMessage.CommandComplete(var tag) -> frame(out, 'C', () -> string(out, tag));
      case BackendMessage.CopyInResponse(int columns) -> frame(out, 'G', () -> copy(columns, out));
      case BackendMessage.CopyOutResponse(int columns) -> frame(out, 'H', () -> copy(columns, out));
      case BackendMessage.CopyData(var line) ->
          frame(out, 'd', () -> out.put(line.array(), 0, line.size()));
      case BackendMessage.Report report -> frame(out, typeOf(report), () -> report(report, out));
    }
  }

  private static void frame(ByteSink out, char type, Runnable body) {
    int start = Frames.begin(out, type);
    body.run();
    Frames.end(out, start);
  }

  private static void negotiation(List<String> unknownOptions, ByteSink out) {
    int32(out, PROTOCOL_3_0);
    int32(out, unknownOptions.size());
    unknownOptions.forEach(option -> string(out, option));
  }

  private static void authentication(int step, String data, ByteSink out) {
    int start = Frames.begin(out, 'R');
    int32(out, step);
    out.put(data);
    Frames.end(out, start);
  }

  private static void status(BackendMessage.ParameterStatus status, ByteSink out) {
    string(out, status.name());
    string(out, status.value());
  }

  private static void parameters(List<SqlType> types, ByteSink out) {
    int16(out, types.size());
    types.forEach(type -> int32(out, type.oid()));
  }

  private static void fields(List<BackendMessage.Field> fields, ByteSink out) {
    int16(out, fields.size());
    for (BackendMessage.Field field : fields) {
      string(out, field.name());
      int32(out, field.tableOid());
      int16(out, field.columnNumber());
      int32(out, field.type().base().oid());
      int16(out, field.type().kind().wireLength());
      int32(out, field.type().modifier());
      int16(out, field.format().code());
    }
  }

  private static void copy(int columns, ByteSink out) {
    out.put(Format.TEXT.code());
    int16(out, columns);
    for (int i = 0; i < columns; i++) {
      int16(out, Format.TEXT.code());
    }
  }

  private static char typeOf(BackendMessage.Report report) {
    return switch (report.severity()) {
      case NOTICE, WARNING -> 'N';
      case ERROR, FATAL -> 'E';
    };
  }

  private static void report(BackendMessage.Report report, ByteSink out) {
    SqlError error = report.error();
    field('S', report.severity().name(), out);
    field('V', report.severity().name(), out);
    field('C', error.state().code(), out);
    field('M', error.getMessage(), out);
    field('D', error.detail(), out);
    field('H', error.hint(), out);
    field('P', position(error.position(), report.sql()), out);
    field('W', error.context(), out);
    field('t', error.table(), out);
    field('c', error.column(), out);
    field('n', error.constraint(), out);
    out.put(0);
  }

  /** Clients count characters from 1, where an error counts UTF-16 units from 0. */
  private static @Nullable String position(int offset, String sql) {
    boolean inText = offset >= 0 && offset <= sql.length() && !sql.isEmpty();
    return inText ? Integer.toString(sql.codePointCount(0, offset) + 1) : null;
  }

  private static void field(char code, @Nullable String value, ByteSink out) {
    if (value != null) {
      out.put(code);
      string(out, value);
    }
  }
}
