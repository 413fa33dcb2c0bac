package dev.gannet.deploy.endtoend;

import dev.gannet.objectstore.DirectoryObjectStore;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.StorageErrors;
import dev.gannet.objectstore.StoreLocation;
import dev.gannet.objectstore.Upload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** A directory store whose disk a test can fill, take away or stall. */
final class FaultyDirectory implements StoreLocation {
  private final Path path;
  private final AtomicLong roomBytes = new AtomicLong(Long.MAX_VALUE);
  private volatile boolean down;
  private volatile CompletableFuture<Void> stall = CompletableFuture.completedFuture(null);

  FaultyDirectory(Path path) {
    this.path = path;
  }

  void setRoom(long bytes) {
    roomBytes.set(bytes);
  }

  void setDown(boolean down) {
    this.down = down;
  }

  /** Holds back reads and writes until the result is run. */
  Runnable stall() {
    CompletableFuture<Void> gate = new CompletableFuture<>();
    stall = gate;
    return () -> gate.complete(null);
  }

  @Override
  public boolean isRemote() {
    return false;
  }

  private <T> CompletableFuture<T> call(String key, Supplier<CompletableFuture<T>> real) {
    return down
        ? CompletableFuture.failedFuture(
            StorageErrors.of("reach object", key, new IOException("Input/output error")))
        : stall.thenCompose(_ -> real.get());
  }

  @Override
  public ObjectStore open() {
    ObjectStore real = new DirectoryObjectStore(path);
    return new ObjectStore() {
      @Override
      public CompletableFuture<byte[]> read(String key, long offset, int length) {
        return call(key, () -> real.read(key, offset, length));
      }

      @Override
      public CompletableFuture<Optional<byte[]>> readAll(String key) {
        return call(key, () -> real.readAll(key));
      }

      @Override
      public Upload create(String key) {
        return new FaultyUpload(key, real.create(key));
      }

      @Override
      public CompletableFuture<List<Entry>> list(String prefix, String after, int limit) {
        return call(prefix, () -> real.list(prefix, after, limit));
      }

      @Override
      public CompletableFuture<Void> delete(String key) {
        return call(key, () -> real.delete(key));
      }

      @Override
      public void close() {
        real.close();
      }
    };
  }

  private final class FaultyUpload implements Upload {
    private final String key;
    private final Upload real;
    private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

    FaultyUpload(String key, Upload real) {
      this.key = key;
      this.real = real;
    }

    @Override
    public CompletableFuture<Void> append(byte[] bytes) {
      return then(
          () ->
              roomBytes.addAndGet(-bytes.length) >= 0
                  ? real.append(bytes)
                  : CompletableFuture.failedFuture(
                      StorageErrors.of(
                          "write object", key, new IOException("No space left on device"))));
    }

    @Override
    public CompletableFuture<Void> finish() {
      return then(real::finish);
    }

    private CompletableFuture<Void> then(Supplier<CompletableFuture<Void>> step) {
      last = last.thenCompose(_ -> call(key, step));
      return last.copy();
    }

    @Override
    public void abort() {
      last = last.whenComplete((_, _) -> real.abort());
    }
  }
}
