package dev.gannet.bus.wire;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * The two rings between a process and its forward node. The file has a name only until the process
 * has mapped it, so the kernel frees the memory when both have let go, however they end.
 */
public final class SharedMemory implements AutoCloseable {
  public static final int RING_BYTES = 2 << 20;

  private static final int PART_BYTES = Ring.HEADER_BYTES + RING_BYTES;

  private final Arena arena;
  private final Ring up;
  private final Ring down;

  @SuppressWarnings("MustBeClosedChecker") // Closing this closes the arena.
  private SharedMemory(FileChannel file) throws IOException {
    arena = Arena.ofShared();
    MemorySegment memory = file.map(FileChannel.MapMode.READ_WRITE, 0, 2L * PART_BYTES, arena);
    up = new Ring(memory.asSlice(0, PART_BYTES));
    down = new Ring(memory.asSlice(PART_BYTES));
  }

  /** Fills an empty file and maps it. */
  public static SharedMemory create(Path path) throws IOException {
    try (FileChannel file = open(path)) {
      // Touching a hole of a full file system would be a bus error, where this is an exception.
      ByteBuffer zeros = ByteBuffer.allocate(64 << 10);
      while (file.position() < 2L * PART_BYTES) {
        file.write(zeros.clear());
      }
      return new SharedMemory(file);
    }
  }

  /** Maps a file that the forward node made, and removes its name. */
  public static SharedMemory claim(Path path) throws IOException {
    try (FileChannel file = open(path)) {
      Files.deleteIfExists(path);
      return new SharedMemory(file);
    }
  }

  private static FileChannel open(Path path) throws IOException {
    return FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
  }

  /** From the process to the forward node. */
  public Ring up() {
    return up;
  }

  public Ring down() {
    return down;
  }

  @Override
  public void close() {
    arena.close();
  }
}
