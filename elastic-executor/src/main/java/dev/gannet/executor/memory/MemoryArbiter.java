package dev.gannet.executor.memory;

import dev.gannet.cache.MemoryTier;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shares one budget between the memory tier and the running queries. The tier has whatever queries
 * do not; when they want more than all of it, the largest fails.
 */
public final class MemoryArbiter {
  /** The tier's budget moves in steps of this share, so that small queries never disturb it. */
  private static final int STEPS = 64;

  private final MemoryTier tier;
  private final Map<QueryMemory, Long> reservations = new HashMap<>();

  /** The queries that were running when the budget last changed. */
  private final Set<QueryMemory> older = new HashSet<>();

  private long capacity;
  private long olderCapacity;
  private long reserved;
  private long tierLimit;

  public MemoryArbiter(long capacity, MemoryTier tier) {
    this.capacity = capacity;
    this.tier = tier;
    resizeTier();
  }

  /**
   * Admits a query.
   *
   * @param fail stops the query, when it must give way to a smaller one
   */
  public synchronized QueryMemory open(Consumer<SqlError> fail) {
    QueryMemory query = new QueryMemory(this, fail);
    reservations.put(query, 0L);
    return query;
  }

  /** Changes the budget. The tier obeys at once, and queries when those now running have ended. */
  public synchronized void resize(long bytes) {
    olderCapacity = queryCapacity();
    older.addAll(reservations.keySet());
    capacity = bytes;
    resizeTier();
  }

  private long queryCapacity() {
    return older.isEmpty() ? capacity : Math.max(capacity, olderCapacity);
  }

  public synchronized long reservedBytes() {
    return reserved;
  }

  void adjust(QueryMemory query, long bytes) {
    QueryMemory victim = grantOrPickVictim(query, bytes);
    if (victim != null) {
      victim.fail(outOfMemory());
    }
  }

  private synchronized @Nullable QueryMemory grantOrPickVictim(QueryMemory query, long bytes) {
    Long held = reservations.get(query);
    if (held == null) {
      // A query that was told to give way counts as gone, and must not grow while it stops.
      if (bytes > 0) {
        throw outOfMemory();
      }
      return null;
    }
    QueryMemory victim = null;
    if (bytes > 0 && reserved + bytes > queryCapacity()) {
      var largest = Collections.max(reservations.entrySet(), Map.Entry.comparingByValue());
      if (largest.getValue() <= held + bytes) {
        throw outOfMemory();
      }
      victim = largest.getKey();
      close(victim);
    }
    reservations.put(query, held + bytes);
    reserved += bytes;
    resizeTier();
    return victim;
  }

  synchronized void close(QueryMemory query) {
    older.remove(query);
    reserved -= Objects.requireNonNullElse(reservations.remove(query), 0L);
    resizeTier();
  }

  private void resizeTier() {
    long step = Math.max(1, capacity / STEPS);
    long limit = Math.max(0, capacity - (reserved / step + 1) * step);
    if (limit != tierLimit) {
      tierLimit = limit;
      tier.limitTo(limit);
    }
  }

  private SqlError outOfMemory() {
    return SqlError.of(SqlState.OUT_OF_MEMORY, "out of memory")
        .detail(
            "The executor has %d MB for its queries, and this one was the largest.", capacity >> 20)
        .hint("Start the server with a larger --memory.");
  }
}
