package dev.gannet.cache;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Policy;
import com.github.benmanes.caffeine.cache.stats.CacheStats;
import dev.gannet.core.chunk.Chunk;
import dev.gannet.core.control.CacheReport;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps decoded columns and file footers within a budget that may change. Concurrent misses share
 * one load, a failed load is not kept, and admission by frequency stops one large scan from
 * flushing what is used often.
 */
public final class MemoryTier {
  /** Names something decoded from a file. */
  public interface Key<V> {
    Class<V> type();

    long retainedBytes(V value);
  }

  /** One column of one row group. */
  public record ChunkKey(String location, int rowGroup, int columnId) implements Key<Chunk> {
    @Override
    public Class<Chunk> type() {
      return Chunk.class;
    }

    @Override
    public long retainedBytes(Chunk chunk) {
      return chunk.retainedBytes();
    }
  }

  /**
   * A load's outcome. Caffeine logs futures that fail; a failure here is the caller's to report.
   */
  private record Loaded(@Nullable Object value, @Nullable Throwable failure) {}

  private static final int ENTRY_OVERHEAD_BYTES = 256;

  private final AsyncCache<Key<?>, Loaded> entries;
  private final Policy.Eviction<Key<?>, Loaded> eviction;

  public MemoryTier(long limitBytes) {
    entries =
        Caffeine.newBuilder()
            // Evicting on the caller's thread frees the memory before limitTo returns.
            .executor(Runnable::run)
            .recordStats()
            .maximumWeight(limitBytes)
            .<Key<?>, Loaded>weigher(MemoryTier::weigh)
            .buildAsync();
    eviction = entries.synchronous().policy().eviction().orElseThrow();
  }

  /** The value under a key, loaded if it is neither kept nor on its way. */
  public <V> CompletableFuture<V> get(Key<V> key, Supplier<CompletableFuture<V>> load) {
    CompletableFuture<Loaded> entry = entries.get(key, (_, _) -> load.get().handle(Loaded::new));
    return entry.thenApply(
        loaded -> {
          if (loaded.value() == null) {
            entries.asMap().remove(key, entry);
            throw new CompletionException(loaded.failure());
          }
          return key.type().cast(loaded.value());
        });
  }

  /** Evicts down to a new budget. */
  public void limitTo(long bytes) {
    eviction.setMaximum(bytes);
  }

  public long retainedBytes() {
    entries.synchronous().cleanUp();
    return eviction.weightedSize().orElseThrow();
  }

  public CacheReport.Tier report() {
    CacheStats stats = entries.synchronous().stats();
    return new CacheReport.Tier(
        stats.hitCount(), stats.missCount(), retainedBytes(), eviction.getMaximum());
  }

  private static <V> int weigh(Key<V> key, Loaded loaded) {
    long bytes = loaded.value() == null ? 0 : key.retainedBytes(key.type().cast(loaded.value()));
    return Math.clamp(bytes + ENTRY_OVERHEAD_BYTES, 0, Integer.MAX_VALUE);
  }
}
