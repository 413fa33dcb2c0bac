package dev.gannet.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.sequence.Position;
import dev.gannet.metadata.sequence.SequenceCounters;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SequenceTest extends MetadataFixture {
  private static Sequence sequence(long increment, long min, long max, long cache, boolean cycle) {
    long start = increment > 0 ? min : max;
    return new Sequence(
        1,
        0,
        "s",
        OWNER,
        new Sequence.Steps(SqlType.INT8, start, increment, min, max, cache, cycle),
        1,
        start,
        null,
        false);
  }

  private static SequenceCounters counters(MetadataService through) {
    return commit(through, Transaction::sequences);
  }

  @Test
  void valuesRiseAcrossProcessesAndRestartsAndSetIsSeenAtOnce() {
    Sequence sequence = sequence(3, 1, Long.MAX_VALUE, 1, false);
    Random random = new Random(7);
    long last = -2;
    MetadataService previous = service;
    for (int turn = 0; turn < 30; turn++) {
      if (turn == 20) {
        restart();
      }
      MetadataService drawer = random.nextBoolean() ? service : other;
      if (random.nextInt(5) == 0) {
        last = 1 + 3L * random.nextInt(50);
        counters(previous).set(sequence, new Position(last, true));
        assertThat(counters(drawer).next(sequence, 1)).containsExactly(last += 3);
      }
      for (int call = 0, calls = 1 + random.nextInt(20); call < calls; call++) {
        long[] values = counters(drawer).next(sequence, 1 + random.nextInt(3));
        assertThat(values[0]).isGreaterThan(last);
        if (call > 0) {
          assertThat(values[0]).as("no gap within one process").isEqualTo(last + 3);
        }
        last = values[values.length - 1];
      }
      assertThat(counters(drawer).position(sequence).last()).isEqualTo(last);
      previous = drawer;
    }
  }

  @Test
  void threadsOfTwoProcessesNeverShareAValue() {
    Sequence sequence = sequence(1, 1, Long.MAX_VALUE, 5, false);
    List<CompletableFuture<List<Long>>> threads =
        Stream.of(service, service, other, other)
            .map(SequenceTest::counters)
            .map(
                counters ->
                    CompletableFuture.supplyAsync(
                        () ->
                            IntStream.range(0, 60)
                                .mapToObj(i -> counters.next(sequence, 1 + i % 3))
                                .flatMapToLong(LongStream::of)
                                .boxed()
                                .toList(),
                        Thread::startVirtualThread))
            .toList();
    assertThat(threads.stream().flatMap(thread -> thread.join().stream()))
        .hasSize(480)
        .doesNotHaveDuplicates();
  }

  @Test
  void aChangeOfStepsGoesOnFromTheLastValueGivenAndStopsAtTheEnd() {
    SequenceCounters counters = counters(service);
    IntStream.range(0, 100).forEach(_ -> counters.next(sequence(1, 1, 1_000, 1, false), 1));
    assertThat(counters.next(sequence(10, 1, 125, 1, true), 4)).containsExactly(110, 120, 1, 11);
    assertThatThrownBy(() -> counters.next(sequence(10, 1, 35, 1, false), 3))
        .isInstanceOfSatisfying(
            SqlError.class,
            e -> assertThat(e.state()).isEqualTo(SqlState.SEQUENCE_GENERATOR_LIMIT_EXCEEDED));
    assertThat(counters(other).position(sequence(10, 1, 35, 1, false)))
        .isEqualTo(new Position(31, true));
  }
}
