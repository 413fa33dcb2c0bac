package dev.gannet.executor.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.cache.MemoryTier;
import dev.gannet.core.chunk.Chunk;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.vector.DoubleVector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MemoryArbiterTest {
  private static final long MB = 1 << 20;

  private final MemoryTier tier = new MemoryTier(64 * MB);
  private final MemoryArbiter arbiter = new MemoryArbiter(64 * MB, tier);
  private final List<SqlError> failures = new ArrayList<>();

  @Test
  void queriesTakeMemoryFromTheTier() {
    Chunk megabyte = Chunk.of(new DoubleVector(new double[1 << 17], null, 1 << 17));
    for (int i = 0; i < 40; i++) {
      tier.get(
              new MemoryTier.ChunkKey("file", i, 1),
              () -> CompletableFuture.completedFuture(megabyte))
          .join();
    }
    assertThat(tier.retainedBytes()).isGreaterThan(40 * MB);

    arbiter.open(failures::add).reservation().set(50 * MB);

    assertThat(tier.retainedBytes()).isLessThan(14 * MB);
    assertThat(failures).isEmpty();
  }

  @Test
  void theLargestQueryFailsItselfWhenItAsksForTooMuch() {
    arbiter.open(failures::add).reservation().set(10 * MB);
    Reservation large = arbiter.open(failures::add).reservation();

    assertThatThrownBy(() -> large.set(60 * MB))
        .isInstanceOfSatisfying(
            SqlError.class, error -> assertThat(error.state()).isEqualTo(SqlState.OUT_OF_MEMORY));
    assertThat(failures).isEmpty();
    assertThat(arbiter.reservedBytes()).isEqualTo(10 * MB);
  }

  @Test
  void theLargestQueryGivesWayToASmallOne() {
    Reservation large = arbiter.open(failures::add).reservation();
    large.set(60 * MB);

    try (QueryMemory small = arbiter.open(_ -> failures.clear())) {
      small.reservation().set(10 * MB);
      assertThat(failures).map(SqlError::state).containsExactly(SqlState.OUT_OF_MEMORY);
      assertThatThrownBy(() -> large.set(61 * MB)).isInstanceOf(SqlError.class);
    }
    assertThat(arbiter.reservedBytes()).isZero();
  }
}
