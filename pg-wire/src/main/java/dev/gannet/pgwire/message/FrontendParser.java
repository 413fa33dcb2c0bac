package dev.gannet.pgwire.message;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.pgwire.message.FrontendMessage.Target;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the body of a message into its record. */
final class FrontendParser {
  private static final int MAJOR_VERSION = 3;
  private static final int CANCEL_REQUEST = 80877102;
  private static final int SSL_REQUEST = 80877103;
  private static final int GSS_REQUEST = 80877104;

  private FrontendParser() {}

  /** Parses a packet that opens a connection, which has no type byte. */
  static FrontendMessage opening(MessageBody body) {
    int code = body.int32();
    return switch (code) {
      case SSL_REQUEST, GSS_REQUEST -> new FrontendMessage.EncryptionRequest(code == SSL_REQUEST);
      case CANCEL_REQUEST -> new FrontendMessage.CancelRequest(body.int32(), body.int32());
      default -> startup(code >>> 16, code & 0xffff, body);
    };
  }

  static FrontendMessage saslInitialResponse(MessageBody body) {
    return new FrontendMessage.SaslInitialResponse(body.string(), body.text(body.int32()));
  }

  static FrontendMessage saslResponse(MessageBody body) {
    return new FrontendMessage.SaslResponse(body.text(body.remaining()));
  }

  /** Parses a message of a session. */
  static FrontendMessage request(int type, MessageBody body) {
    return switch (type) {
      case 'Q' -> new FrontendMessage.Query(body.string());
      case 'P' -> new FrontendMessage.Parse(body.string(), body.string(), body.list(body::int32));
      case 'B' ->
          new FrontendMessage.Bind(
              body.string(),
              body.string(),
              formats(body),
              body.<@Nullable Bytes>list(body::value),
              formats(body));
      case 'D' -> new FrontendMessage.Describe(target("DESCRIBE", body), body.string());
      case 'E' -> new FrontendMessage.Execute(body.string(), body.int32());
      case 'C' -> new FrontendMessage.Close(target("CLOSE", body), body.string());
      case 'H' -> new FrontendMessage.Flush();
      case 'S' -> new FrontendMessage.Sync();
      case 'c' -> new FrontendMessage.CopyDone();
      case 'f' -> new FrontendMessage.CopyFail(body.string());
      case 'X' -> new FrontendMessage.Terminate();
      case 'F' -> throw SqlError.unsupported("the function call message");
      default -> throw SqlError.internal("no parser for message type %d", type);
    };
  }

  private static FrontendMessage startup(int major, int minor, MessageBody body) {
    if (major != MAJOR_VERSION) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED,
          "unsupported frontend protocol %d.%d: server supports 3.0 to 3.0",
          major,
          minor);
    }
    Map<String, String> parameters = new LinkedHashMap<>();
    for (String name = body.string(); !name.isEmpty(); name = body.string()) {
      parameters.put(name, body.string());
    }
    return new FrontendMessage.Startup(minor, parameters);
  }

  private static List<Format> formats(MessageBody body) {
    return body.list(() -> Format.ofCode(body.int16()));
  }

  private static Target target(String message, MessageBody body) {
    int code = body.int8();
    return switch (code) {
      case 'S' -> Target.STATEMENT;
      case 'P' -> Target.PORTAL;
      default ->
          throw SqlError.of(
              SqlState.PROTOCOL_VIOLATION, "invalid %s message subtype %d", message, code);
    };
  }
}
