package dev.gannet.core.rpc;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.net.Link;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One message of the RPC. Its body is decoded off the network's threads.
 *
 * @param call numbers the calls of one link
 */
record Envelope(Kind kind, long call, ByteBuf body) {
  enum Kind {
    /** The body is an {@link Invocation}. */
    CALL,
    CANCEL,
    RESULT,
    FAILURE
  }

  /** A method of one of a node's interfaces, with its arguments. */
  record Invocation(String node, String calls, String method, List<@Nullable Object> arguments) {}

  static Envelope read(ByteBuf message) {
    Kind kind = Kind.values()[message.readByte()];
    long call = message.readLong();
    return new Envelope(kind, call, Unpooled.wrappedBuffer(ByteBufUtil.getBytes(message)));
  }

  /** Throws if the body cannot be encoded. */
  static void send(Link link, Kind kind, long call, @Nullable Object body) {
    ByteBuf message = link.message(256).writeByte(kind.ordinal()).writeLong(call);
    try {
      MessageWriter.write(message, body);
      if (message.readableBytes() > Link.MAX_MESSAGE_BYTES) {
        throw SqlError.of(
            SqlState.PROGRAM_LIMIT_EXCEEDED,
            "a message to another node exceeds %d bytes",
            Link.MAX_MESSAGE_BYTES);
      }
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      message.release();
      throw SqlError.from(e);
    }
    link.send(message);
  }
}
