package dev.gannet.objectstore;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.*;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Objects as files under a directory, which several processes may share. An upload is written to a
 * staging file and synced, then linked to its name, which fails if the name is taken.
 */
public final class DirectoryObjectStore implements ObjectStore {
  private static final int IO_THREADS = 16;

  /** The JDK copies heap buffers through a direct one of the same size, and keeps it per thread. */
  private static final int TRANSFER_BYTES = 1 << 20;

  private static final int CLOSE_WAIT_SECONDS = 30;

  /**
   * Uploads leave this much of a disk free, or one part in so many of a small one. The metadata
   * store may be on it too, and needs room to drop a table.
   */
  private static final long MAX_RESERVED_BYTES = 64L << 20;

  private static final int RESERVED_PARTS = 8;

  private final Path root;
  private final long reservedBytes;
  private final StagingArea staging;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          IO_THREADS, Thread.ofPlatform().name("object-store-", 0).daemon().factory());

  /** Directories whose entries in their parents are known to be on disk. None is ever removed. */
  private final Set<Path> durableDirectories = ConcurrentHashMap.newKeySet();

  /** Opens the directory, creating it if need be. */
  public DirectoryObjectStore(Path directory) {
    this(directory, diskBytes -> Math.min(MAX_RESERVED_BYTES, diskBytes / RESERVED_PARTS));
  }

  /** With a reserve that depends on the size of the disk. */
  DirectoryObjectStore(Path directory, LongUnaryOperator reserve) {
    try {
      Directories.createDurably(directory);
      root = directory.toRealPath();
      reservedBytes = reserve.applyAsLong(root.toFile().getTotalSpace());
      staging = new StagingArea(root);
    } catch (IOException e) {
      throw StorageErrors.of("open directory", directory.toString(), e);
    }
    durableDirectories.add(root);
  }

  @Override
  public CompletableFuture<byte[]> read(String key, long offset, int length) {
    return submit("read object", key, () -> readRange(path(key), offset, length));
  }

  private static byte[] readRange(Path file, long offset, int length) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      if (offset < 0 || length < 0 || offset > channel.size() - length) {
        throw new EOFException(
            "it has " + channel.size() + " bytes, but " + length + " were expected at " + offset);
      }
      byte[] bytes = new byte[length];
      for (int done = 0; done < length; ) {
        ByteBuffer window = ByteBuffer.wrap(bytes, done, Math.min(TRANSFER_BYTES, length - done));
        int count = channel.read(window, offset + done);
        if (count < 0) {
          throw new EOFException("it ends early");
        }
        done += count;
      }
      return bytes;
    }
  }

  @Override
  public CompletableFuture<Optional<byte[]>> readAll(String key) {
    return submit(
        "read object",
        key,
        () -> {
          Path file = path(key);
          try {
            return Optional.of(readRange(file, 0, Math.toIntExact(Files.size(file))));
          } catch (NoSuchFileException absent) {
            return Optional.empty();
          }
        });
  }

  @Override
  public Upload create(String key) {
    return new FileUpload(key);
  }

  @Override
  public CompletableFuture<List<Entry>> list(String prefix, String after, int limit) {
    return submit(
        "list objects under",
        prefix,
        () -> {
          int slash = prefix.lastIndexOf('/');
          Path start = slash < 0 ? root : path(prefix.substring(0, slash));
          return new DirectoryListing(prefix, after, limit)
              .of(start, prefix.substring(0, slash + 1));
        });
  }

  @Override
  public CompletableFuture<Void> delete(String key) {
    return perform(
        "delete object",
        key,
        () -> {
          Path file = path(key);
          if (Files.isRegularFile(file) && Files.deleteIfExists(file)) {
            Directories.sync(parent(file));
          }
        });
  }

  @Override
  public CompletableFuture<Void> discardUploads(Predicate<String> isAbandoned) {
    return perform("delete abandoned uploads in", root.toString(), staging::sweep);
  }

  @Override
  public void close() {
    threads.shutdown();
    try {
      threads.awaitTermination(CLOSE_WAIT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    staging.close();
  }

  /** A file system that does not tell its size has no reserve. */
  private void requireRoom(int bytes) throws IOException {
    if (reservedBytes > 0 && bytes > 0 && root.toFile().getUsableSpace() - bytes < reservedBytes) {
      throw new IOException(
          "No space left on device, but for %d bytes that are kept for metadata"
              .formatted(reservedBytes));
    }
  }

  private Path path(String key) {
    return root.resolve(ObjectKeys.checked(key));
  }

  private static Path parent(Path path) {
    return requireNonNull(path.getParent());
  }

  /** Syncs the parent even if the directory exists: whoever made it may not have done so yet. */
  private void makeDurable(Path directory) throws IOException {
    if (!durableDirectories.contains(directory)) {
      makeDurable(parent(directory));
      Files.createDirectories(directory);
      Directories.sync(parent(directory));
      durableDirectories.add(directory);
    }
  }

  private interface Query<T> {
    T get() throws IOException;
  }

  private interface Action {
    void run() throws IOException;
  }

  private <T> CompletableFuture<T> submit(String verb, String key, Query<T> query) {
    try {
      return CompletableFuture.supplyAsync(
          () -> {
            try {
              return query.get();
            } catch (IOException e) {
              throw StorageErrors.of(verb, key, e);
            }
          },
          threads);
    } catch (RejectedExecutionException e) {
      return CompletableFuture.failedFuture(
          SqlError.of(SqlState.IO_ERROR, "could not %s \"%s\": the store is closed", verb, key));
    }
  }

  private CompletableFuture<Void> perform(String verb, String key, Action action) {
    return submit(
            verb,
            key,
            () -> {
              action.run();
              return key;
            })
        .thenAccept(done -> {});
  }

  /** Its steps form a chain, so they run in order, and the first failure fails all after it. */
  private final class FileUpload implements Upload {
    private final String key;
    private final Path staged = staging.newFile();
    private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);
    private @Nullable FileChannel channel;
    private volatile boolean aborted;

    FileUpload(String key) {
      this.key = key;
    }

    @Override
    public CompletableFuture<Void> append(byte[] bytes) {
      return then(
          () -> {
            requireRoom(bytes.length);
            FileChannel file = channel();
            for (int done = 0; done < bytes.length; ) {
              int count = Math.min(TRANSFER_BYTES, bytes.length - done);
              done += file.write(ByteBuffer.wrap(bytes, done, count));
            }
          });
    }

    @Override
    public CompletableFuture<Void> finish() {
      return then(
          () -> {
            Path target = path(key);
            channel().force(true);
            makeDurable(parent(target));
            Files.createLink(target, staged);
            Directories.sync(parent(target));
            discard();
          });
    }

    @Override
    public void abort() {
      aborted = true;
      last = then(() -> {});
    }

    private CompletableFuture<Void> then(Action step) {
      last = last.thenCompose(ready -> perform("write object", key, () -> runOrDiscard(step)));
      return last.copy();
    }

    private void runOrDiscard(Action step) throws IOException {
      try {
        if (aborted) {
          throw new IOException("the upload was aborted");
        }
        step.run();
      } catch (IOException | RuntimeException e) {
        discard();
        throw e;
      }
    }

    private FileChannel channel() throws IOException {
      if (channel == null) {
        channel = FileChannel.open(staged, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
      }
      return channel;
    }

    private void discard() throws IOException {
      try {
        if (channel != null) {
          channel.close();
        }
      } finally {
        Files.deleteIfExists(staged);
      }
    }
  }
}
