package dev.gannet.core.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchCodec;
import dev.gannet.core.vector.Scratch;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/** The encoding of a type that holds no other values of a message. */
record Leaf<T>(Class<T> type, BiConsumer<ByteBuf, T> writer, Function<ByteBuf, T> reader) {
  static final List<Leaf<?>> ALL =
      List.of(
          new Leaf<>(Integer.class, ByteBuf::writeInt, ByteBuf::readInt),
          new Leaf<>(Long.class, ByteBuf::writeLong, ByteBuf::readLong),
          new Leaf<>(Boolean.class, ByteBuf::writeBoolean, ByteBuf::readBoolean),
          new Leaf<>(String.class, Leaf::writeString, Leaf::readString),
          new Leaf<>(Double.class, ByteBuf::writeDouble, ByteBuf::readDouble),
          new Leaf<>(Float.class, ByteBuf::writeFloat, ByteBuf::readFloat),
          new Leaf<>(Byte.class, (out, value) -> out.writeByte(value), ByteBuf::readByte),
          new Leaf<>(Short.class, (out, value) -> out.writeShort(value), ByteBuf::readShort),
          new Leaf<>(Character.class, (out, value) -> out.writeChar(value), ByteBuf::readChar),
          asBytes(byte[].class, bytes -> bytes, bytes -> bytes),
          asBytes(Bytes.class, Bytes::array, Bytes::wrap),
          asBytes(BitSet.class, BitSet::toByteArray, BitSet::valueOf),
          asBytes(BigInteger.class, BigInteger::toByteArray, BigInteger::new),
          asBytes(RoaringBitmap.class, Leaf::bytesOf, Leaf::bitmapOf),
          asBytes(
              Batch.class,
              batch -> BatchCodec.encode(batch, Scratch.OWNED),
              bytes -> BatchCodec.decode(bytes, Scratch.OWNED)),
          new Leaf<>(
              BigDecimal.class,
              (out, value) ->
                  writeBytes(out, value.unscaledValue().toByteArray()).writeInt(value.scale()),
              in -> new BigDecimal(new BigInteger(readBytes(in)), in.readInt())),
          new Leaf<>(
              Instant.class,
              (out, value) -> out.writeLong(value.getEpochSecond()).writeInt(value.getNano()),
              in -> Instant.ofEpochSecond(in.readLong(), in.readInt())),
          new Leaf<>(
              Duration.class,
              (out, value) -> out.writeLong(value.toSeconds()).writeInt(value.toNanosPart()),
              in -> Duration.ofSeconds(in.readLong(), in.readInt())),
          new Leaf<>(
              UUID.class,
              (out, id) ->
                  out.writeLong(id.getMostSignificantBits())
                      .writeLong(id.getLeastSignificantBits()),
              in -> new UUID(in.readLong(), in.readLong())),
          new Leaf<>(
              ZoneId.class,
              (out, zone) -> writeString(out, zone.getId()),
              in -> ZoneId.of(readString(in))),
          new Leaf<>(
              OptionalInt.class,
              (out, value) -> out.writeBoolean(value.isPresent()).writeInt(value.orElse(0)),
              in -> optional(in.readBoolean(), OptionalInt.of(in.readInt()), OptionalInt.empty())),
          new Leaf<>(
              OptionalLong.class,
              (out, value) -> out.writeBoolean(value.isPresent()).writeLong(value.orElse(0)),
              in ->
                  optional(
                      in.readBoolean(), OptionalLong.of(in.readLong()), OptionalLong.empty())));

  private static final ClassValue<Integer> INDEXES =
      new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
          return IntStream.range(0, ALL.size())
              .filter(index -> ALL.get(index).type().isAssignableFrom(type))
              .findFirst()
              .orElse(-1);
        }
      };

  /** Its place in {@link #ALL}, or -1. */
  static int indexOf(Class<?> type) {
    return INDEXES.get(type);
  }

  void write(ByteBuf out, Object value) {
    writer.accept(out, type.cast(value));
  }

  private static <T> Leaf<T> asBytes(
      Class<T> type, Function<T, byte[]> toBytes, Function<byte[], T> fromBytes) {
    return new Leaf<>(
        type,
        (out, value) -> writeBytes(out, toBytes.apply(value)),
        in -> fromBytes.apply(readBytes(in)));
  }

  private static <T> T optional(boolean present, T value, T empty) {
    return present ? value : empty;
  }

  private static ByteBuf writeBytes(ByteBuf out, byte[] bytes) {
    return out.writeInt(bytes.length).writeBytes(bytes);
  }

  private static byte[] readBytes(ByteBuf in) {
    byte[] bytes = new byte[readCount(in)];
    in.readBytes(bytes);
    return bytes;
  }

  /** A number of things that follow. Each takes a byte at least, which bounds what is allocated. */
  static int readCount(ByteBuf in) {
    int count = in.readInt();
    if (count < 0 || count > in.readableBytes()) {
      throw MessageReader.malformed("a length runs past its end");
    }
    return count;
  }

  static void writeString(ByteBuf out, String text) {
    writeBytes(out, text.getBytes(UTF_8));
  }

  static String readString(ByteBuf in) {
    return new String(readBytes(in), UTF_8);
  }

  private static byte[] bytesOf(RoaringBitmap bitmap) {
    ByteBuffer bytes = ByteBuffer.allocate(bitmap.serializedSizeInBytes());
    bitmap.serialize(bytes);
    return bytes.array();
  }

  private static RoaringBitmap bitmapOf(byte[] bytes) {
    RoaringBitmap bitmap = new RoaringBitmap();
    try {
      bitmap.deserialize(ByteBuffer.wrap(bytes));
    } catch (IOException e) {
      throw MessageReader.malformed("a bitmap is broken").causedBy(e);
    }
    return bitmap;
  }
}
