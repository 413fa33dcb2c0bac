package dev.gannet.core.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.chunk.Chunk;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class VectorTest {
  @Property(tries = 300, seed = "1")
  void buildersKeepEveryValueWhateverFormsTheyAreGiven(@ForAll long seed) {
    Random random = new Random(seed);
    for (SqlType type : RandomValues.TYPES) {
      VectorBuilder builder = VectorBuilder.of(type);
      builder.addAll(
          RandomValues.vector(type, RandomValues.column(type, 9, random)), Scratch.OWNED);
      builder.clear();
      List<Object> expected = new ArrayList<>();
      for (int part = 0; part < 4; part++) {
        List<Object> values = RandomValues.column(type, random.nextInt(12), random);
        builder.addAll(RandomValues.vector(type, values), Scratch.poisoning());
        expected.addAll(values);
      }
      assertThat(RandomValues.valuesOf(builder.build())).isEqualTo(expected);
      assertBoundsHold(builder.build());
    }
  }

  @Property(tries = 200, seed = "2")
  void framesGiveBackWhatWasEncoded(@ForAll long seed) {
    Random random = new Random(seed);
    for (SqlType type : RandomValues.TYPES) {
      FlatVector entries =
          RandomValues.vector(type, RandomValues.column(type, 1 + random.nextInt(20), random));
      int[] codes = random.ints(30, 0, entries.size()).toArray();
      Vector[] columns = {
        entries.take(codes, 30, Scratch.OWNED),
        new DictionaryVector(new Dictionary(entries), codes, 30),
        new ConstantVector(entries, 30)
      };

      Batch decoded =
          BatchCodec.decode(
              BatchCodec.encode(new Batch(columns, 30), Scratch.poisoning()), Scratch.poisoning());

      for (int i = 0; i < columns.length; i++) {
        assertThat(RandomValues.valuesOf(decoded.column(i)))
            .isEqualTo(RandomValues.valuesOf(columns[i]));
      }
    }
  }

  @Property(tries = 100, seed = "3")
  void chunksGiveBackTheirValuesWithTrueBounds(@ForAll long seed) {
    Random random = new Random(seed);
    for (SqlType type : List.of(SqlType.INT8, SqlType.NUMERIC)) {
      List<Object> values = RandomValues.column(type, Chunk.BLOCK_ROWS + 50, random);
      Chunk chunk = Chunk.of(RandomValues.vector(type, values));
      int[] rows = random.ints(20, 0, Chunk.BLOCK_ROWS).toArray();

      Vector tail = chunk.read(Chunk.BLOCK_ROWS + 10, 40, Scratch.poisoning());
      Vector taken = chunk.take(rows, rows.length, Scratch.poisoning());

      assertThat(RandomValues.valuesOf(tail))
          .isEqualTo(values.subList(Chunk.BLOCK_ROWS + 10, values.size()));
      assertThat(RandomValues.valuesOf(taken))
          .isEqualTo(Arrays.stream(rows).mapToObj(values::get).toList());
      assertBoundsHold(tail);
      assertBoundsHold(taken);
    }
  }

  @Test
  void numericsTakeTheNarrowestFormThatHoldsThem() {
    NumericVectorBuilder builder = new NumericVectorBuilder();
    builder.add(0, 0);
    builder.add(12345, 4);
    assertThat(builder.build()).isInstanceOf(Decimal64Vector.class);
    builder.add(Long.MAX_VALUE, 0);
    assertThat(builder.build()).isInstanceOf(Decimal128Vector.class);
    builder.add(Numeric.INFINITY);
    assertThat(builder.build()).isInstanceOf(ObjectVector.class);
    assertThat(RandomValues.valuesOf(builder.build()))
        .map(Object::toString)
        .containsExactly("0", "1.2345", "9223372036854775807", "Infinity");
  }

  private static void assertBoundsHold(Vector vector) {
    Vector integers = vector instanceof Decimal64Vector decimals ? decimals.unscaled() : vector;
    if (integers instanceof LongVector longs) {
      assertThat(RandomValues.valuesOf(longs))
          .filteredOn(Objects::nonNull)
          .allMatch(value -> (Long) value >= longs.min() && (Long) value <= longs.max());
    }
  }
}
