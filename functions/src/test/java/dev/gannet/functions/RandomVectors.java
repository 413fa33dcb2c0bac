package dev.gannet.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.Dictionary;
import dev.gannet.core.vector.DictionaryVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.arithmetic.WideDecimals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes values that crowd the edges of their types, and holds them in any vector form. */
public final class RandomVectors {
  private static final long[] EDGES = {
    0, 1, -1, Short.MAX_VALUE, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE
  };
  private static final double[] FLOATS = {
    0.0, -0.0, 1, -1, 2.5, 1e300, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };
  private static final List<String> TEXTS = List.of("", "a", "ab", "ab ", "b", "é", "abcdefghij");
  private static final List<Numeric> SPECIALS =
      List.of(Numeric.NAN, Numeric.INFINITY, Numeric.MINUS_INFINITY);

  private final Random random;

  public RandomVectors(Random random) {
    this.random = random;
  }

  public <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /**
   * Values that share a style, as those of a real column do: else all would be of the slow form.
   */
  public List<Object> values(SqlType type, int rows) {
    Supplier<Object> style = style(type);
    int nullPercent = pick(List.of(0, 0, 0, 20, 20, 100));
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < rows; i++) {
      values.add(random.nextInt(100) < nullPercent ? null : style.get());
    }
    return random.nextInt(8) == 0 ? Collections.nCopies(rows, values.getFirst()) : values;
  }

  private Supplier<Object> style(SqlType type) {
    int bits = pick(List.of(2, 3, 8, 20, 31, 40, 60, 63, 64, 100, 126, 127, 140));
    boolean edges = random.nextInt(6) == 0;
    int scale = pick(List.of(0, 0, 1, 2, 2, 4, 9, 18, 20, 38, 45));
    int scales = pick(List.of(1, 1, 3));
    return switch (type.kind()) {
      case BOOL -> () -> (long) random.nextInt(2);
      case INT4 -> () -> (long) (int) integer(bits % 32, edges);
      case INT8 -> () -> integer(bits % 64, edges);
      case FLOAT8 ->
          () -> edges ? FLOATS[random.nextInt(FLOATS.length)] : random.nextInt(-4, 5) / 2.0;
      case TEXT -> () -> Bytes.of(pick(TEXTS));
      case INTERVAL ->
          () -> new Interval(random.nextInt(2), 30 * random.nextInt(2), random.nextInt(2));
      case NUMERIC -> () -> numeric(bits, scale + random.nextInt(scales), edges);
      default -> throw new IllegalArgumentException(type.toString());
    };
  }

  private long integer(int bits, boolean edges) {
    return edges ? EDGES[random.nextInt(EDGES.length)] : random.nextLong() >> (63 - bits);
  }

  private Numeric numeric(int bits, int scale, boolean edges) {
    if (edges) {
      return bits > 100 && random.nextInt(4) == 0
          ? pick(SPECIALS)
          : Numeric.of(integer(0, true), scale);
    }
    BigInteger magnitude = new BigInteger(bits, random);
    return Numeric.of(new BigDecimal(random.nextBoolean() ? magnitude : magnitude.negate(), scale));
  }

  /** The values as a flat, constant or coded vector, with rubbish in the slots of NULLs. */
  public Vector vector(SqlType type, List<Object> values) {
    if (values.stream().distinct().count() == 1 && random.nextBoolean()) {
      return ConstantVector.of(type, values.getFirst(), values.size());
    } else if (random.nextInt(4) > 0) {
      return flat(type, values);
    }
    List<Object> entries = new ArrayList<>(values);
    entries.addAll(values(type, 2));
    Collections.shuffle(entries, random);
    int[] codes = values.stream().mapToInt(entries::indexOf).toArray();
    return new DictionaryVector(new Dictionary(flat(type, entries)), codes, codes.length);
  }

  private FlatVector flat(SqlType type, List<Object> values) {
    VectorBuilder builder = VectorBuilder.of(type);
    values.forEach(builder::addValue);
    return switch (builder.build()) {
      case LongVector integers -> spoiled(integers);
      case Decimal64Vector narrow when random.nextInt(8) == 0 ->
          WideDecimals.of(narrow, Scratch.OWNED);
      case Decimal64Vector narrow ->
          new Decimal64Vector(spoiled(narrow.unscaled()), narrow.scale(), narrow.displayScales());
      case FlatVector other -> other;
    };
  }

  private LongVector spoiled(LongVector vector) {
    for (int i = 0; i < vector.size(); i++) {
      if (vector.isNull(i)) {
        vector.values()[i] = integer(0, true);
      }
    }
    return random.nextBoolean()
        ? vector.measured()
        : new LongVector(vector.values(), vector.nulls(), vector.size());
  }

  /** The values of a vector, after checking that any bounds it claims are true. */
  public static List<Object> read(Vector vector) {
    FlatVector flat = vector.flatten(Scratch.OWNED);
    if ((flat instanceof Decimal64Vector narrow ? narrow.unscaled() : flat)
        instanceof LongVector integers) {
      for (int i = 0; i < integers.size(); i++) {
        if (!integers.isNull(i)) {
          assertThat(integers.values()[i]).isBetween(integers.min(), integers.max());
        }
      }
    }
    return IntStream.range(0, vector.size()).mapToObj(vector::get).toList();
  }
}
