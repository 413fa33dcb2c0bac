package dev.gannet.coordinator.dispatch;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Frames in a temporary file, which has no name and so cannot outlive its process. */
final class Spool implements AutoCloseable {
  private final FileChannel file;
  private long end;

  Spool() throws IOException {
    file =
        FileChannel.open(
            Files.createTempFile("gannet-copy", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  /** The bytes that a frame takes. */
  static long size(byte[] frame) {
    return (long) Integer.BYTES + frame.length;
  }

  long end() {
    return end;
  }

  void add(byte[] frame) throws IOException {
    ByteBuffer[] parts = {
      ByteBuffer.allocate(Integer.BYTES).putInt(0, frame.length), ByteBuffer.wrap(frame)
    };
    file.position(end);
    while (parts[0].hasRemaining() || parts[1].hasRemaining()) {
      file.write(parts);
    }
    end += size(frame);
  }

  byte[] frameAt(long position) throws IOException {
    int length = ByteBuffer.wrap(read(position, Integer.BYTES)).getInt();
    return read(position + Integer.BYTES, length);
  }

  private byte[] read(long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    ByteBuffer into = ByteBuffer.wrap(bytes);
    while (into.hasRemaining()) {
      if (file.read(into, position + into.position()) < 0) {
        throw new java.io.EOFException("the spool is cut short");
      }
    }
    return bytes;
  }

  /** Forgets all frames. Their space is used again. */
  void clear() {
    end = 0;
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException _) {
      // Nothing in it is needed any more.
    }
  }
}
