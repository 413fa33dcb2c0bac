package dev.gannet.pgwire.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.functions.codec.Utf8;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the fields of one message, and never past its end. */
final class MessageBody {
  private static final int NULL_LENGTH = -1;

  private final ByteBuffer buffer;

  MessageBody(byte[] bytes, int length) {
    buffer = ByteBuffer.wrap(bytes, 0, length);
  }

  int int8() {
    return require(Byte.BYTES).get();
  }

  int int16() {
    return require(Short.BYTES).getShort();
  }

  int int32() {
    return require(Integer.BYTES).getInt();
  }

  /** Text that ends at a zero byte. */
  String string() {
    int end = buffer.position();
    while (end < buffer.limit() && buffer.get(end) != 0) {
      end++;
    }
    if (end == buffer.limit()) {
      throw violation("invalid string in message");
    }
    String text = text(end - buffer.position());
    buffer.get();
    return text;
  }

  String text(int length) {
    int start = require(length).position();
    buffer.position(start + length);
    Utf8.validate(buffer.array(), start, length);
    return new String(buffer.array(), start, length, UTF_8);
  }

  /** Bytes that follow their length, or NULL. */
  @Nullable Bytes value() {
    int length = int32();
    if (length == NULL_LENGTH) {
      return null;
    }
    int start = require(length).position();
    buffer.position(start + length);
    return Bytes.copyOf(buffer.array(), start, length);
  }

  /** Elements that follow their count. */
  <T extends @Nullable Object> List<T> list(Supplier<T> element) {
    int count = int16() & 0xffff;
    List<T> elements = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      elements.add(element.get());
    }
    return elements;
  }

  int remaining() {
    return buffer.remaining();
  }

  void end() {
    if (buffer.hasRemaining()) {
      throw violation("invalid message format");
    }
  }

  private ByteBuffer require(int length) {
    if (length < 0 || length > buffer.remaining()) {
      throw violation("insufficient data left in message");
    }
    return buffer;
  }

  private static SqlError violation(String message) {
    return SqlError.of(SqlState.PROTOCOL_VIOLATION, "%s", message);
  }
}
