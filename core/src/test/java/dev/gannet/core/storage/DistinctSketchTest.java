package dev.gannet.core.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.type.Bytes;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistinctSketchTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 25, 400, 2500, 30_000, 1_000_000})
  void overlappingSketchesMergeIntoAnEstimateOfTheUnion(int count) {
    long[] hashes = new SplittableRandom(count).longs(count).toArray();
    DistinctSketch head = new DistinctSketch();
    head.addHashes(hashes, count - count / 4);
    DistinctSketch tail = new DistinctSketch();
    tail.addHashes(Arrays.copyOfRange(hashes, count / 4, count), count - count / 4);

    DistinctSketch union = new DistinctSketch().merge(head.serialize()).merge(tail.serialize());

    assertThat(union.estimate()).isBetween(count - count / 10L, count + count / 10L);
    assertThat(union.serialize()).isEqualTo(head.merge(tail).serialize());
    assertThat(union.serialize().length()).isLessThanOrEqualTo(1 + Math.min(1024, 2 * count));
  }

  @Test
  void refusesBytesThatAreNoSketch() {
    assertThatThrownBy(() -> new DistinctSketch().merge(Bytes.of("sketch")))
        .hasMessageContaining("damaged");
  }
}
