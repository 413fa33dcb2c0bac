package dev.gannet.cache;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.gannet.core.control.CacheReport;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.StorageErrors;
import dev.gannet.objectstore.Upload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the ranges that are read from a store on a local disk, where they outlive the process.
 * Readers of a file always ask for the same ranges, so a range is kept and found whole. Admission
 * by frequency stops one large scan from flushing what is used often. Whatever goes wrong with the
 * disk, the read goes to the store instead.
 */
public final class DiskTier implements ObjectStore {
  private static final Logger LOG = LoggerFactory.getLogger(DiskTier.class);
  private static final int READ_THREADS = 8;
  private static final int BLOCK_BYTES = 4 << 10;

  /** Bounds the index's memory. */
  private static final int MAX_FILES = 500_000;

  /** Bounds the memory of ranges that wait for the disk. Those that do not fit are not kept. */
  private static final int MAX_UNWRITTEN_BYTES = 64 << 20;

  /** A disk that takes longer is passed by. */
  private static final Duration DISK_PATIENCE = Duration.ofSeconds(5);

  private static final Duration BETWEEN_WARNINGS = Duration.ofMinutes(1);

  private final ObjectStore source;
  private final RangeFiles files;
  private final String cluster;
  private final long limitBytes;

  /** A range enters before its file is written and leaves with it, so the limit always holds. */
  private final Cache<CachedRange, Boolean> index;

  /** Ranges from when they are asked of the source until their files are written. */
  private final Map<CachedRange, CompletableFuture<byte[]>> arriving = new ConcurrentHashMap<>();

  private final Semaphore unwrittenBytes = new Semaphore(MAX_UNWRITTEN_BYTES);
  private final ExecutorService readers =
      Executors.newFixedThreadPool(
          READ_THREADS, Thread.ofPlatform().name("cache-read-", 0).daemon().factory());
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("cache-write").daemon().factory());
  private final LongAdder hits = new LongAdder();
  private final LongAdder misses = new LongAdder();
  private volatile long warnedNanos = System.nanoTime() - BETWEEN_WARNINGS.toNanos();

  private DiskTier(ObjectStore source, RangeFiles files, String clusterId, long limitBytes) {
    this.source = source;
    this.files = files;
    this.cluster = CachedRange.digest(clusterId);
    this.limitBytes = limitBytes;
    index =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(limitBytes)
            .<CachedRange, Boolean>weigher((range, _) -> weigh(range, limitBytes))
            .evictionListener((range, _, _) -> files.delete(requireNonNull(range)))
            .build();
  }

  /**
   * Takes over what an earlier run of this cluster left in a directory, and deletes what other
   * clusters left. Closing the tier does not close its source.
   *
   * @return nothing, after a warning, if the directory cannot be used
   */
  public static Optional<DiskTier> open(
      ObjectStore source, Path directory, long limitBytes, String clusterId) {
    try {
      DiskTier tier = new DiskTier(source, new RangeFiles(directory), clusterId, limitBytes);
      tier.adoptFiles();
      return Optional.of(tier);
    } catch (IOException e) {
      LOG.warn(
          "{}; running without a disk cache",
          StorageErrors.of("use cache directory", directory.toString(), e).getMessage());
      return Optional.empty();
    }
  }

  private void adoptFiles() throws IOException {
    try {
      for (CachedRange range : files.list()) {
        if (range.cluster().equals(cluster)) {
          index.put(range, true);
        } else {
          files.delete(range);
        }
      }
      index.cleanUp();
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  private static int weigh(CachedRange range, long limitBytes) {
    long blocks = Math.ceilDiv((long) range.length() + Integer.BYTES, BLOCK_BYTES);
    return Math.clamp(Math.max(blocks * BLOCK_BYTES, limitBytes / MAX_FILES), 0, Integer.MAX_VALUE);
  }

  @Override
  public CompletableFuture<byte[]> read(String key, long offset, int length) {
    if (length <= 0) {
      return source.read(key, offset, length);
    }
    CachedRange range = new CachedRange(cluster, CachedRange.digest(key), offset, length);
    CompletableFuture<byte[]> underWay = arriving.get(range);
    if (underWay != null) {
      return join(underWay);
    } else if (index.getIfPresent(range) == null) {
      // On the caller's thread, so that the source sees together what was asked for together.
      return fetch(key, range);
    }
    return readFile(range)
        .thenCompose(
            found -> {
              if (found.isEmpty()) {
                return fetch(key, range);
              }
              hits.increment();
              return CompletableFuture.completedFuture(found.get());
            });
  }

  private CompletableFuture<Optional<byte[]>> readFile(CachedRange range) {
    CompletableFuture<Optional<byte[]>> found = new CompletableFuture<>();
    try {
      readers.execute(
          () -> {
            if (!found.isDone()) {
              found.complete(readOrDrop(range));
            }
          });
    } catch (RejectedExecutionException closed) {
      found.complete(Optional.empty());
    }
    return found.completeOnTimeout(Optional.empty(), DISK_PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
  }

  private Optional<byte[]> readOrDrop(CachedRange range) {
    try {
      return Optional.of(files.read(range));
    } catch (IOException e) {
      if (drop(range)) {
        warn("read cache file", range, e);
      }
      return Optional.empty();
    }
  }

  private CompletableFuture<byte[]> join(CompletableFuture<byte[]> underWay) {
    hits.increment();
    return underWay.thenApply(byte[]::clone);
  }

  private CompletableFuture<byte[]> fetch(String key, CachedRange range) {
    CompletableFuture<byte[]> arrival = new CompletableFuture<>();
    CompletableFuture<byte[]> underWay = arriving.putIfAbsent(range, arrival);
    if (underWay != null) {
      return join(underWay);
    }
    misses.increment();
    var _ =
        source
            .read(key, range.offset(), range.length())
            .whenComplete(
                (bytes, failure) -> {
                  if (failure == null) {
                    keepLater(range, arrival, bytes);
                    arrival.complete(bytes);
                  } else {
                    arriving.remove(range, arrival);
                    arrival.completeExceptionally(failure);
                  }
                });
    // Each caller owns its array.
    return arrival.thenApply(byte[]::clone);
  }

  private void keepLater(CachedRange range, CompletableFuture<byte[]> arrival, byte[] bytes) {
    if (!unwrittenBytes.tryAcquire(bytes.length)) {
      arriving.remove(range, arrival);
      return;
    }
    Runnable release =
        () -> {
          arriving.remove(range, arrival);
          unwrittenBytes.release(bytes.length);
        };
    try {
      writer.execute(
          () -> {
            try {
              keep(range, arrival, bytes);
            } finally {
              release.run();
            }
          });
    } catch (RejectedExecutionException closed) {
      release.run();
    }
  }

  @SuppressWarnings("ReferenceEquality") // A later load of the same range is another future.
  private void keep(CachedRange range, CompletableFuture<byte[]> arrival, byte[] bytes) {
    // One step with the check, or a range could enter the index just after it was forgotten.
    var current =
        arriving.computeIfPresent(
            range,
            (_, found) -> {
              if (found == arrival) {
                index.put(range, true);
              }
              return found;
            });
    index.cleanUp();
    if (current != arrival || !isIndexed(range)) {
      return;
    }
    try {
      files.write(range, bytes);
    } catch (IOException e) {
      index.invalidate(range);
      warn("write cache file", range, e);
    }
    if (!isIndexed(range)) {
      files.delete(range);
    }
  }

  private boolean isIndexed(CachedRange range) {
    return index.asMap().containsKey(range);
  }

  private boolean drop(CachedRange range) {
    boolean indexed = index.asMap().remove(range) != null;
    if (indexed) {
      files.delete(range);
    }
    return indexed;
  }

  private void warn(String verb, CachedRange range, IOException failure) {
    if (System.nanoTime() - warnedNanos >= BETWEEN_WARNINGS.toNanos()) {
      warnedNanos = System.nanoTime();
      LOG.warn(
          "{}; reads go to the store",
          StorageErrors.of(verb, files.path(range).toString(), failure).getMessage());
    }
  }

  @Override
  public void forget(String key) {
    String object = CachedRange.digest(key);
    arriving.keySet().removeIf(range -> range.object().equals(object));
    index.asMap().keySet().stream()
        .filter(range -> range.object().equals(object))
        .forEach(this::drop);
    source.forget(key);
  }

  @Override
  public CompletableFuture<Optional<byte[]>> readAll(String key) {
    return source.readAll(key);
  }

  @Override
  public Upload create(String key) {
    return source.create(key);
  }

  @Override
  public CompletableFuture<List<Entry>> list(String prefix, String after, int limit) {
    return source.list(prefix, after, limit);
  }

  @Override
  public CompletableFuture<Void> delete(String key) {
    return source.delete(key).whenComplete((_, _) -> forget(key));
  }

  public CacheReport.Tier report() {
    index.cleanUp();
    long bytes = index.policy().eviction().orElseThrow().weightedSize().orElseThrow();
    return new CacheReport.Tier(hits.sum(), misses.sum(), bytes, limitBytes);
  }

  /** Completes when the ranges that have arrived so far are on disk. */
  CompletableFuture<Void> written() {
    return CompletableFuture.runAsync(() -> {}, writer);
  }

  @Override
  public void close() {
    readers.shutdown();
    writer.shutdown();
    if (!Uninterruptibles.awaitTerminationUninterruptibly(writer, DISK_PATIENCE)) {
      writer.shutdownNow();
    }
    files.close();
  }
}
