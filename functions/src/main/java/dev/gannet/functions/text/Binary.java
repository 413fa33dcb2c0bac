package dev.gannet.functions.text;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.codec.ByteaCodec;
import dev.gannet.functions.codec.Utf8;
import dev.gannet.functions.datetime.Dates;
import dev.gannet.functions.datetime.Timestamps;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.BitSet;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/** The functions of binary strings and of UUIDs. */
final class Binary {
  private static final SecureRandom RANDOM = new SecureRandom();

  /** The last time that a UUID of version 7 was given, in 4,096ths of a millisecond. */
  private static final AtomicLong LAST_TICK = new AtomicLong();

  private Binary() {}

  static void substring(
      byte[] data, int start, int length, long position, long count, ByteSink out) {
    if (count < 0) {
      throw SqlError.of(SqlState.SUBSTRING_ERROR, "negative substring length not allowed");
    }
    int from = Math.clamp(position - 1, 0, length);
    out.put(data, start + from, Math.clamp(position - 1 + count, from, length) - from);
  }

  static void substringToEnd(byte[] data, int start, int length, long position, ByteSink out) {
    substring(data, start, length, position, Long.MAX_VALUE / 2, out);
  }

  static void overlay(Bytes value, Bytes fresh, long position, long count, ByteSink out) {
    substring(value.array(), 0, value.length(), 1, position - 1, out);
    out.put(fresh.array());
    substringToEnd(value.array(), 0, value.length(), position + count, out);
  }

  static void overlayOwnLength(Bytes value, Bytes fresh, long position, ByteSink out) {
    overlay(value, fresh, position, fresh.length(), out);
  }

  static int position(Bytes value, Bytes part) {
    return Needle.find(value.array(), 0, value.length(), part.array(), 0, part.length()) + 1;
  }

  static Bytes trim(Bytes value, Bytes set, boolean atStart, boolean atEnd) {
    int from = 0;
    int to = value.length();
    while (atStart
        && from < to
        && Needle.find(set.array(), 0, set.length(), value.array(), from, 1) >= 0) {
      from++;
    }
    while (atEnd
        && to > from
        && Needle.find(set.array(), 0, set.length(), value.array(), to - 1, 1) >= 0) {
      to--;
    }
    return Bytes.copyOf(value.array(), from, to - from);
  }

  static void reverse(byte[] data, int start, int length, ByteSink out) {
    for (int at = start + length - 1; at >= start; at--) {
      out.put(data[at]);
    }
  }

  static long bitCount(Bytes value) {
    return BitSet.valueOf(value.array()).cardinality();
  }

  static int getByte(byte[] data, int start, int length, long index) {
    return data[start + (int) checked(index, length)] & 0xff;
  }

  static int getBit(byte[] data, int start, int length, long index) {
    return (data[start + (int) (checked(index, 8L * length) / 8)] >> (int) (index % 8)) & 1;
  }

  static Bytes setByte(Bytes value, long index, int fresh) {
    byte[] copy = value.array().clone();
    copy[(int) checked(index, copy.length)] = (byte) fresh;
    return Bytes.wrap(copy);
  }

  static Bytes setBit(Bytes value, long index, int fresh) {
    int old = getBit(value.array(), 0, value.length(), index);
    if (fresh != 0 && fresh != 1) {
      throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "new bit must be 0 or 1");
    }
    return setByte(
        value, index / 8, value.array()[(int) (index / 8)] ^ ((old ^ fresh) << (int) (index % 8)));
  }

  private static long checked(long index, long size) {
    if (index < 0 || index >= size) {
      throw SqlError.of(
          SqlState.ARRAY_SUBSCRIPT_ERROR, "index %d out of valid range, 0..%d", index, size - 1);
    }
    return index;
  }

  static Bytes digest(String algorithm, Bytes value) {
    try {
      return Bytes.wrap(MessageDigest.getInstance(algorithm).digest(value.array()));
    } catch (NoSuchAlgorithmException missing) {
      throw SqlError.internal("this JVM has no %s", algorithm).causedBy(missing);
    }
  }

  static long checksum(Bytes value, boolean castagnoli) {
    Checksum checksum = castagnoli ? new CRC32C() : new CRC32();
    checksum.update(value.array());
    return checksum.getValue();
  }

  static void encode(Bytes value, String format, ByteSink out) {
    switch (format.toLowerCase(Locale.ROOT)) {
      case "hex" -> ByteaCodec.toHex(value.array(), 0, value.length(), out);
      case "base64" -> {
        out.put(Base64.getMimeEncoder(76, new byte[] {'\n'}).encode(value.array()));
        out.put(value.length() > 0 && value.length() % 57 == 0 ? "\n" : "");
      }
      case "escape" -> {
        for (byte next : value.array()) {
          if (next <= 0) {
            ByteaCodec.putOctal(next, out);
          } else {
            out.put(next == '\\' ? "\\\\" : Character.toString(next));
          }
        }
      }
      default -> throw unknown(format);
    }
  }

  static void decode(Bytes text, String format, ByteSink out) {
    switch (format.toLowerCase(Locale.ROOT)) {
      case "hex" -> ByteaCodec.fromHex(text.array(), 0, text.length(), out);
      case "escape" -> ByteaCodec.fromEscapes(text.array(), 0, text.length(), out);
      case "base64" -> {
        String packed = text.toString().replaceAll("[ \t\r\n]", "");
        if (packed.length() % 4 != 0 || !packed.matches("[A-Za-z0-9+/]*+={0,2}")) {
          throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "invalid base64 sequence");
        }
        out.put(Base64.getDecoder().decode(packed));
      }
      default -> throw unknown(format);
    }
  }

  private static SqlError unknown(String format) {
    return SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "unrecognized encoding: \"%s\"", format);
  }

  static Bytes convertFrom(Bytes value, String encoding) {
    Bytes text =
        isLatin1(encoding)
            ? Bytes.of(new String(value.array(), StandardCharsets.ISO_8859_1))
            : value;
    Utf8.validate(text.array(), 0, text.length());
    return text;
  }

  static Bytes convertTo(String text, String encoding) {
    Charset charset = isLatin1(encoding) ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8;
    if (!charset.newEncoder().canEncode(text)) {
      throw SqlError.of(
          SqlState.UNTRANSLATABLE_CHARACTER,
          "a character has no equivalent in encoding \"%s\"",
          encoding);
    }
    return Bytes.wrap(text.getBytes(charset));
  }

  static Bytes convert(Bytes value, String from, String to) {
    return convertTo(convertFrom(value, from).toString(), to);
  }

  private static boolean isLatin1(String encoding) {
    return switch (encoding.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "")) {
      case "utf8", "unicode", "sqlascii" -> false;
      case "latin1", "iso88591" -> true;
      default -> throw SqlError.unsupported("encoding \"" + encoding + "\"");
    };
  }

  static Bytes randomUuid() {
    return uuid(RANDOM.nextLong(), 4);
  }

  /** Those of one process ascend. */
  static Bytes timeUuid() {
    long micros = Timestamps.clock() - Timestamps.UNIX_EPOCH;
    long tick =
        LAST_TICK.updateAndGet(
            last -> Math.max(last + 1, micros / 1000 * 4096 + micros % 1000 * 4096 / 1000));
    return uuid(((tick >> 12) << 16) | (tick & 0xfff), 7);
  }

  private static Bytes uuid(long high, long version) {
    return Bytes.wrap(
        ByteBuffer.allocate(16)
            .putLong((high & ~0xf000L) | (version << 12))
            .putLong((RANDOM.nextLong() >>> 2) | Long.MIN_VALUE)
            .array());
  }

  static @Nullable Long uuidVersion(Bytes uuid) {
    return (uuid.array()[8] & 0xc0) == 0x80 ? Long.valueOf((uuid.array()[6] & 0xf0) >> 4) : null;
  }

  static @Nullable Long uuidTime(Bytes uuid) {
    long high = ByteBuffer.wrap(uuid.array()).getLong();
    return switch (Objects.requireNonNullElse(uuidVersion(uuid), 0L).intValue()) {
      case 1 ->
          Timestamps.ofDate(Dates.of(1582, 10, 15))
              + (((high & 0xfff) << 48) | ((high & 0xffff0000L) << 16) | (high >>> 32)) / 10;
      case 7 -> Timestamps.UNIX_EPOCH + (high >>> 16) * 1000;
      default -> null;
    };
  }
}
