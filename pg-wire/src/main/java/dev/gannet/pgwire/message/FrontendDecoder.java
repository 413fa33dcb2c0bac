package dev.gannet.pgwire.message;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.ByteSink;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;

/**
 * Cuts a client's bytes into {@link FrontendMessage}s. A bad type or length is reported as soon as
 * it is seen, and memory is taken only for bytes that have arrived, whatever a length claims.
 */
public final class FrontendDecoder extends ByteToMessageDecoder {
  /** The limit on a message that holds SQL or parameter values. */
  public static final int MAX_LARGE_MESSAGE_BYTES = 256 << 20;

  /** The limit on every other message but CopyData, and on all that precede login. */
  public static final int MAX_SMALL_MESSAGE_BYTES = 10_000;

  /** CopyData is passed on as it arrives, so only PostgreSQL's own limit applies. */
  private static final int MAX_COPY_DATA_BYTES = 1 << 30;

  private static final int MAX_HELD_BYTES = 1 << 20;
  private static final int UNTYPED = 0;
  private static final int BETWEEN_MESSAGES = -1;

  private enum Phase {
    OPENING,
    SASL_START,
    SASL,
    SESSION,
    BROKEN
  }

  private Phase phase = Phase.OPENING;
  private boolean held;
  private int type;
  private int missingBytes = BETWEEN_MESSAGES;
  private ByteSink body = new ByteSink();

  /** Ends login: from the next message on, those of a session are expected. */
  public void startSession() {
    phase = Phase.SESSION;
  }

  /** Keeps what arrives undecoded, until it is known what to expect. */
  public void hold(boolean holding) {
    held = holding;
  }

  /** Whether bytes have arrived that are not decoded yet. */
  public boolean hasUndecodedBytes() {
    return actualReadableBytes() > 0;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (phase == Phase.BROKEN) {
      in.skipBytes(in.readableBytes());
      return;
    }
    try {
      if (held && in.readableBytes() > MAX_HELD_BYTES) {
        throw SqlError.of(SqlState.PROTOCOL_VIOLATION, "too much was sent before authentication");
      } else if (!held && (missingBytes != BETWEEN_MESSAGES || readHeader(in))) {
        readBody(in, out);
      }
    } catch (SqlError error) {
      phase = Phase.BROKEN;
      in.skipBytes(in.readableBytes());
      out.add(new FrontendMessage.Garbage(error));
    }
  }

  private boolean readHeader(ByteBuf in) {
    int typeBytes = phase == Phase.OPENING ? 0 : 1;
    type = typeBytes == 0 ? UNTYPED : in.getUnsignedByte(in.readerIndex());
    int limit = sizeLimit();
    if (in.readableBytes() < typeBytes + Integer.BYTES) {
      return false;
    }
    int length = in.skipBytes(typeBytes).readInt();
    int least = typeBytes == 0 ? 2 * Integer.BYTES : Integer.BYTES;
    if (length < least || length > limit) {
      throw SqlError.of(
              SqlState.PROTOCOL_VIOLATION,
              "%s",
              typeBytes == 0 ? "invalid length of startup packet" : "invalid message length")
          .detail("The length is %d, and must be from %d to %d bytes.", length, least, limit);
    }
    missingBytes = length - Integer.BYTES;
    return true;
  }

  private int sizeLimit() {
    if (phase == Phase.SESSION) {
      return switch (type) {
        case 'd' -> MAX_COPY_DATA_BYTES;
        case 'Q', 'P', 'B', 'F' -> MAX_LARGE_MESSAGE_BYTES;
        case 'D', 'E', 'C', 'H', 'S', 'c', 'f', 'X' -> MAX_SMALL_MESSAGE_BYTES;
        default ->
            throw SqlError.of(
                SqlState.PROTOCOL_VIOLATION, "invalid frontend message type %d", type);
      };
    }
    if (phase != Phase.OPENING && type != 'p') {
      throw SqlError.of(
          SqlState.PROTOCOL_VIOLATION, "expected SASL response, got message type %d", type);
    }
    return MAX_SMALL_MESSAGE_BYTES;
  }

  private void readBody(ByteBuf in, List<Object> out) {
    int count = Math.min(missingBytes, in.readableBytes());
    missingBytes -= count;
    if (type == 'd') {
      out.add(new FrontendMessage.CopyData(Bytes.wrap(ByteBufUtil.getBytes(in.readSlice(count)))));
    } else {
      int at = body.extend(count);
      in.readBytes(body.array(), at, count);
      if (missingBytes == 0) {
        out.add(parse(new MessageBody(body.array(), body.size())));
        body = new ByteSink();
      }
    }
    if (missingBytes == 0) {
      missingBytes = BETWEEN_MESSAGES;
    }
  }

  private FrontendMessage parse(MessageBody fields) {
    if (phase == Phase.SESSION) {
      return parseRequest(fields);
    }
    FrontendMessage message =
        switch (phase) {
          case OPENING -> FrontendParser.opening(fields);
          case SASL_START -> FrontendParser.saslInitialResponse(fields);
          default -> FrontendParser.saslResponse(fields);
        };
    fields.end();
    if (message instanceof FrontendMessage.Startup) {
      phase = Phase.SASL_START;
    } else if (message instanceof FrontendMessage.SaslInitialResponse) {
      phase = Phase.SASL;
    }
    return message;
  }

  private FrontendMessage parseRequest(MessageBody fields) {
    try {
      FrontendMessage message = FrontendParser.request(type, fields);
      fields.end();
      return message;
    } catch (SqlError error) {
      return new FrontendMessage.Rejected(error, "PBDECH".indexOf(type) >= 0);
    }
  }
}
