package dev.gannet.core.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable byte string. Its order, unsigned by byte, is code point order for UTF-8. */
public final class Bytes implements Comparable<Bytes> {
  private final byte[] array;

  private Bytes(byte[] array) {
    this.array = array;
  }

  public static Bytes of(String text) {
    return new Bytes(text.getBytes(UTF_8));
  }

  /** Takes over an array that the caller will not change. */
  public static Bytes wrap(byte[] array) {
    return new Bytes(array);
  }

  public static Bytes copyOf(byte[] data, int start, int length) {
    return new Bytes(Arrays.copyOfRange(data, start, start + length));
  }

  /** The bytes themselves, which the caller must not change. */
  public byte[] array() {
    return array;
  }

  public int length() {
    return array.length;
  }

  @Override
  public int compareTo(Bytes other) {
    return Arrays.compareUnsigned(array, other.array);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes bytes && Arrays.equals(array, bytes.array);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(array);
  }

  @Override
  public String toString() {
    return new String(array, UTF_8);
  }
}
