package dev.gannet.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.chunk.Chunk;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.vector.DoubleVector;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MemoryTierTest {
  private static final Chunk CHUNK = Chunk.of(new DoubleVector(new double[1000], null, 1000));

  private final MemoryTier tier = new MemoryTier(100_000);
  private final AtomicInteger loads = new AtomicInteger();

  @Test
  void concurrentMissesShareOneLoad() {
    CompletableFuture<Chunk> load = new CompletableFuture<>();
    CompletableFuture<Chunk> first = get(0, load);
    CompletableFuture<Chunk> second = get(0, load);
    load.complete(CHUNK);

    assertThat(List.of(first.join(), second.join(), get(0, load).join())).containsOnly(CHUNK);
    assertThat(loads).hasValue(1);
  }

  @Test
  void aFailedLoadIsTriedAgain() {
    SqlError failure = SqlError.of(SqlState.IO_ERROR, "the store is down");

    assertThatThrownBy(get(0, CompletableFuture.failedFuture(failure))::join).hasCause(failure);
    assertThat(get(0, CompletableFuture.completedFuture(CHUNK)).join()).isSameAs(CHUNK);
  }

  @Test
  void staysWithinItsBudgetAsItShrinks() {
    for (int rowGroup = 0; rowGroup < 50; rowGroup++) {
      get(rowGroup, CompletableFuture.completedFuture(CHUNK)).join();
    }
    assertThat(tier.retainedBytes()).isBetween(50_000L, 100_000L);

    tier.limitTo(20_000);

    assertThat(tier.retainedBytes()).isLessThanOrEqualTo(20_000);
  }

  private CompletableFuture<Chunk> get(int rowGroup, CompletableFuture<Chunk> load) {
    return tier.get(
        new MemoryTier.ChunkKey("file", rowGroup, 1),
        () -> {
          loads.incrementAndGet();
          return load;
        });
  }
}
