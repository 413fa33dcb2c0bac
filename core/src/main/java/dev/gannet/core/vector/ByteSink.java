package dev.gannet.core.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A growing array of bytes, without the locks and copies of {@code ByteArrayOutputStream}. */
public final class ByteSink {
  private byte[] array = {};
  private int size;

  public int size() {
    return size;
  }

  /** The array that holds the bytes now. Putting more may replace it. */
  public byte[] array() {
    return array;
  }

  public byte[] toArray() {
    return Arrays.copyOf(array, size);
  }

  public void truncate(int length) {
    size = length;
  }

  /** Adds {@code length} bytes for the caller to fill, and gives their start in {@link #array}. */
  public int extend(int length) {
    if (length > array.length - size) {
      array = Arrays.copyOf(array, VectorBuilder.grownLength(array.length, (long) size + length));
    }
    size += length;
    return size - length;
  }

  public void put(int oneByte) {
    int at = extend(1);
    array[at] = (byte) oneByte;
  }

  public void put(byte[] from, int start, int length) {
    int at = extend(length);
    System.arraycopy(from, start, array, at, length);
  }

  public void put(byte[] from) {
    put(from, 0, from.length);
  }

  public void put(String text) {
    put(text.getBytes(UTF_8));
  }

  /** Adds {@code length} bytes for the caller to fill through the buffer, which is big-endian. */
  public ByteBuffer window(int length) {
    int at = extend(length);
    return ByteBuffer.wrap(array, at, length);
  }
}
