package dev.gannet.formats;

import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Dictionary;
import dev.gannet.core.vector.DictionaryVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A column of random values, in one of the shapes that lead to different encodings. */
public record SampleColumn(StoredColumn column, List<@Nullable Object> values) {
  public static final List<SqlType> TYPES =
      List.of(
          SqlType.BOOL,
          SqlType.INT2,
          SqlType.INT4,
          SqlType.INT8,
          SqlType.FLOAT4,
          SqlType.FLOAT8,
          SqlType.DATE,
          SqlType.TIMESTAMP,
          SqlType.INTERVAL,
          SqlType.TEXT,
          SqlType.BPCHAR,
          SqlType.character(200),
          SqlType.NUMERIC,
          SqlType.numeric(9, 2),
          SqlType.numeric(18, 4),
          SqlType.numeric(19, 0),
          SqlType.numeric(38, 10),
          SqlType.numeric(60, 5),
          SqlType.numeric(5, -3),
          SqlType.numeric(3, 7));

  private static final long FIRST_DATE = -2_451_545;
  private static final long LAST_DATE = 2_145_031_948;
  private static final long FIRST_TIMESTAMP = FIRST_DATE * Interval.MICROS_PER_DAY;
  private static final long LAST_TIMESTAMP = 9_223_371_331_199_999_999L;

  /** The first timestamp that an INT64 counted from 1970 cannot hold as a finite value. */
  private static final long TIMESTAMP_SEAM = Long.MAX_VALUE - 946_684_800_000_000L;

  private static final int[] CHARACTERS =
      "ab \t\n\r\\,\".N|\u00e9\u20ac\ud7ff\ud83d\ude00\udbff\udfff".codePoints().toArray();

  /**
   * A column of each type.
   *
   * @param extremes whether to include values that no standard Parquet type holds
   */
  public static List<SampleColumn> ofEachType(Random random, int rows, boolean extremes) {
    List<SampleColumn> columns = new ArrayList<>();
    for (SqlType type : TYPES) {
      int id = 3 * columns.size() + 1;
      columns.add(
          new SampleColumn(
              new StoredColumn(id, "c" + id, type, false), values(type, random, rows, extremes)));
    }
    return columns;
  }

  private static List<@Nullable Object> values(
      SqlType type, Random random, int rows, boolean extremes) {
    double nullShare = pick(random, 0.0, 0.0, 0.01, 0.5, 0.99, 1.0);
    int runLength = pick(random, 1, 1, 1, 70);
    int poolSize = pick(random, 1, 5, 300, Integer.MAX_VALUE, Integer.MAX_VALUE);
    int extremesFrom = extremes ? random.nextInt(2 * rows + 1) - rows / 2 : rows;
    int bits = 1 + random.nextInt(64);
    List<Object> pool = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    while (values.size() < rows) {
      Object value;
      if (values.size() >= extremesFrom && random.nextInt(20) == 0) {
        value = extreme(type, random);
      } else if (pool.size() < poolSize) {
        value = ordinary(type, random, bits);
        pool.add(value);
      } else {
        value = pool.get(random.nextInt(poolSize));
      }
      int repeats = Math.min(rows - values.size(), 1 + random.nextInt(runLength));
      values.addAll(Collections.nCopies(repeats, random.nextDouble() < nullShare ? null : value));
    }
    return values;
  }

  private static Object ordinary(SqlType type, Random random, int bits) {
    long number = random.nextLong() >> (64 - bits);
    return switch (type.kind()) {
      case BOOL -> number & 1;
      case INT2 -> (long) (short) number;
      case INT4 ->
          nearEnds(random, bits, number % Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case INT8 -> nearEnds(random, bits, number, Long.MIN_VALUE, Long.MAX_VALUE);
      case FLOAT4 -> (double) (float) floatOf(random, number);
      case FLOAT8 -> floatOf(random, number);
      case DATE -> number % 700_000;
      case TIMESTAMP -> number % (700_000 * Interval.MICROS_PER_DAY);
      case INTERVAL ->
          new Interval(random.nextInt(30), random.nextInt(9), 1000 * random.nextLong(1L << 32));
      case NUMERIC -> decimal(type, random, bits);
      case TEXT, VARCHAR, UNKNOWN -> Bytes.of(text(random, bits));
      case BPCHAR -> Bytes.of(text(random, bits) + (type.holdsPadding() ? " " : "x"));
      default -> throw new IllegalArgumentException("no samples of " + type);
    };
  }

  /** Sometimes jumps between the ends of a range, so that differences wrap round. */
  private static long nearEnds(Random random, int bits, long number, long min, long max) {
    return bits % 8 != 3 ? number : number < 0 ? min - number - 1 : max - random.nextInt(4);
  }

  private static double floatOf(Random random, long number) {
    return random.nextInt(30) == 0
        ? pick(random, 0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)
        : number / 7.0;
  }

  private static Numeric decimal(SqlType type, Random random, int bits) {
    int precision = type.hasModifier() ? Math.min(38, type.precision()) : 38;
    BigInteger digits = new BigInteger(2 * bits, random).mod(BigInteger.TEN.pow(precision));
    int scale = type.hasModifier() ? type.scale() : bits % 20;
    return Numeric.of(new BigDecimal(random.nextBoolean() ? digits : digits.negate(), scale));
  }

  private static String text(Random random, int bits) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(bits + 1); left > 0; left--) {
      text.appendCodePoint(CHARACTERS[random.nextInt(CHARACTERS.length)]);
    }
    return text.toString();
  }

  private static Object extreme(SqlType type, Random random) {
    return switch (type.kind()) {
      case DATE ->
          pick(random, FIRST_DATE, LAST_DATE, 0L + Integer.MIN_VALUE, 0L + Integer.MAX_VALUE);
      case TIMESTAMP ->
          pick(
              random,
              FIRST_TIMESTAMP,
              LAST_TIMESTAMP,
              Long.MIN_VALUE,
              Long.MAX_VALUE,
              TIMESTAMP_SEAM + random.nextInt(-2, 4));
      case INTERVAL ->
          pick(
              random,
              Interval.INFINITY,
              Interval.MINUS_INFINITY,
              new Interval(0, 0, 1),
              new Interval(0, -1, 0),
              new Interval(0, 0, 1000L << 32),
              new Interval(random.nextInt(), random.nextInt(), random.nextLong()));
      case NUMERIC -> extremeNumeric(type, random);
      case TEXT -> Bytes.of(pick(random, "\udbff\udfff", "\ud7ff", "\u007f").repeat(70));
      default -> ordinary(type, random, 64);
    };
  }

  private static Numeric extremeNumeric(SqlType type, Random random) {
    if (type.hasModifier()) {
      BigInteger nines = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
      BigDecimal largest = new BigDecimal(nines, type.scale());
      return pick(random, Numeric.NAN, Numeric.of(largest), Numeric.of(largest.negate()));
    }
    return pick(
        random,
        Numeric.NAN,
        Numeric.INFINITY,
        Numeric.MINUS_INFINITY,
        Numeric.of(random.nextInt(100), random.nextInt(50)),
        Numeric.of(new BigDecimal(new BigInteger(400, random), random.nextInt(90))));
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Some rows of these columns, each in a vector form that holds them, chosen at random. */
  public static Batch batch(List<SampleColumn> columns, int from, int count, Random random) {
    return new Batch(
        columns.stream().map(column -> column.vector(from, count, random)).toArray(Vector[]::new),
        count);
  }

  private Vector vector(int from, int count, Random random) {
    List<@Nullable Object> rows = values.subList(from, from + count);
    List<@Nullable Object> distinct = new ArrayList<>(new LinkedHashSet<>(rows));
    if (distinct.size() == 1 && random.nextBoolean()) {
      return ConstantVector.of(column.type(), rows.getFirst(), count);
    } else if (distinct.size() < 100 && random.nextBoolean()) {
      distinct.add(extreme(column.type(), random));
      int[] codes = rows.stream().mapToInt(distinct::indexOf).toArray();
      return new DictionaryVector(new Dictionary(flat(distinct)), codes, count);
    }
    return flat(rows);
  }

  private FlatVector flat(List<@Nullable Object> rows) {
    VectorBuilder builder = VectorBuilder.of(column.type());
    rows.forEach(builder::addValue);
    return builder.build();
  }
}
