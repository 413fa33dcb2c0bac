package dev.gannet.formats.parquet.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.Scratch;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DictionaryCoderTest {
  private static BytesVector text(List<String> values) {
    BytesVectorBuilder builder = new BytesVectorBuilder();
    values.forEach(value -> builder.addValue(Bytes.of(value)));
    return builder.build();
  }

  @Test
  void valuesWhoseHashesCollideKeepCodesOfTheirOwn() {
    BytesVector values = text(List.of("long value 1", "long value 2", "short", "long value 2"));
    long[] codes = new long[4];

    DictionaryCoder.encode(values, new long[4], 1, codes, Scratch.poisoning());

    assertThat(codes).containsExactly(0, 1, 2, 1);
  }

  /** The coder takes equal hashes of short values as proof that they are equal. */
  @Test
  void shortValuesHashByTheirOwnBytesAlone() {
    BytesVector values =
        text(List.of("", "\0", "a", "a\0", "1234567", "1234568", "1234567", "a", ""));
    long[] codes = new long[values.size()];

    DictionaryCoder.encode(values, ValueHashes.of(values, Scratch.OWNED), 9, codes, Scratch.OWNED);

    assertThat(codes).containsExactly(0, 1, 2, 3, 4, 5, 4, 2, 0);
  }

  @Test
  void itGivesUpOnAWrongEstimateAndOnManyCollisions() {
    BytesVector values = text(IntStream.range(0, 500).mapToObj(i -> "long value " + i).toList());
    long[] hashes = ValueHashes.of(values, Scratch.OWNED);
    long[] codes = new long[500];

    assertThat(DictionaryCoder.encode(values, hashes, 500, codes, Scratch.OWNED)).isNotNull();
    assertThat(DictionaryCoder.encode(values, hashes, 10, codes, Scratch.OWNED)).isNull();
    assertThat(DictionaryCoder.encode(values, new long[500], 500, codes, Scratch.OWNED)).isNull();
  }
}
