package dev.gannet.bus.wire;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * Records from one writer to one reader in another process. Neither spins: each sets a flag before
 * it sleeps and then looks once more, and the other rings the doorbell if it finds that flag.
 */
public final class Ring {
  private static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();

  // Each on a cache line of its own.
  private static final long WRITTEN = 0;
  private static final long READ = 64;
  private static final long READER_AWAKE = 128;
  private static final long WRITER_WAITS = 192;
  static final int HEADER_BYTES = 256;

  /** Stands for a length where the next record did not fit before the end. */
  private static final int WRAP = -1;

  private final MemorySegment header;
  private final ByteBuffer records;
  private final int capacity;

  Ring(MemorySegment memory) {
    header = memory.asSlice(0, HEADER_BYTES);
    records = memory.asSlice(HEADER_BYTES).asByteBuffer();
    capacity = records.capacity();
  }

  /** Adds a record that a writer fills. If there is no room, the reader rings once there is. */
  public boolean offer(int bytes, Consumer<ByteBuffer> writer) {
    long written = get(WRITTEN);
    int at = (int) (written % capacity);
    int skipped = capacity - at < spaceFor(bytes) ? capacity - at : 0;
    long end = written + skipped + spaceFor(bytes);
    if (end - get(READ) > capacity) {
      set(WRITER_WAITS, 1);
      if (end - get(READ) > capacity) {
        return false;
      }
    }
    if (skipped > 0) {
      records.putInt(at, WRAP);
      at = 0;
    }
    records.putInt(at, bytes);
    writer.accept(records.slice(at + Integer.BYTES, bytes));
    set(WRITTEN, end);
    return true;
  }

  /**
   * Shows the next record to a reader, and gives its length. If there is none it gives -1, and the
   * writer rings once there is.
   */
  public int poll(Consumer<ByteBuffer> reader) {
    long read = get(READ);
    if (read == get(WRITTEN)) {
      set(READER_AWAKE, 0);
      if (read == get(WRITTEN)) {
        return -1;
      }
    }
    int at = (int) (read % capacity);
    if (records.getInt(at) == WRAP) {
      read += capacity - at;
      at = 0;
    }
    int bytes = records.getInt(at);
    reader.accept(records.slice(at + Integer.BYTES, bytes));
    set(READ, read + spaceFor(bytes));
    return bytes;
  }

  /** For the writer, after it has written: whether it must ring. */
  public boolean wakesReader() {
    return get(READ) != get(WRITTEN) && (long) LONG.getAndSet(header, READER_AWAKE, 1L) == 0;
  }

  /** For the reader, after it has read: whether it must ring. */
  public boolean wakesWriter() {
    return (long) LONG.getAndSet(header, WRITER_WAITS, 0L) == 1;
  }

  private static int spaceFor(int bytes) {
    return (Integer.BYTES + bytes + 7) & ~7;
  }

  private long get(long field) {
    return (long) LONG.getVolatile(header, field);
  }

  private void set(long field, long value) {
    LONG.setVolatile(header, field, value);
  }
}
