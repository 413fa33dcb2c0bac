package dev.gannet.executor;

import dev.gannet.core.plan.SortKey;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Rows as lists of objects: random ones to feed operators, and SQL's order for a model to use. */
final class Rows {
  static final List<SqlType> KEY_TYPES =
      List.of(
          SqlType.INT8,
          SqlType.INT8,
          SqlType.FLOAT8,
          SqlType.TEXT,
          SqlType.BPCHAR,
          SqlType.NUMERIC,
          SqlType.INTERVAL);

  private Rows() {}

  /** Draws from a small domain, in which some values are equal without looking alike. */
  static Supplier<Object> keys(SqlType type, Random random) {
    int domain = new int[] {1, 5, 40, 3000}[random.nextInt(4)];
    long spread = new long[] {1, 1, 997, 1L << 40, Long.MAX_VALUE / 1500}[random.nextInt(5)];
    double nullShare = random.nextBoolean() ? 0 : 0.15;
    boolean huge = random.nextInt(4) == 0;
    return () -> {
      long n = random.nextInt(domain) - domain / 2L;
      int look = random.nextInt(3);
      return random.nextDouble() < nullShare
          ? null
          : switch (type.representation()) {
            case LONG -> (Object) (n * spread);
            case DOUBLE -> n == 2 ? Double.NaN : n == 0 && look == 0 ? -0.0 : n / 4.0;
            case BYTES ->
                Bytes.of(
                    (huge ? "a long shared beginning " : "")
                        + n
                        + " ".repeat(type.holdsPadding() ? look : 0));
            case INTERVAL -> new Interval(0, (int) n - look, look * Interval.MICROS_PER_DAY);
            case NUMERIC ->
                huge && n == 1
                    ? Numeric.NAN
                    : Numeric.of(BigDecimal.valueOf(n * spread, 1).setScale(1 + look));
          };
    };
  }

  /** Rows of keys, each followed by its own number. */
  static List<List<Object>> numbered(List<Supplier<Object>> keys, int count) {
    List<List<Object>> rows = new ArrayList<>();
    for (long number = 0; number < count; number++) {
      List<Object> row = new ArrayList<>();
      keys.forEach(key -> row.add(key.get()));
      row.add(number);
      rows.add(row);
    }
    return rows;
  }

  static int compare(Object left, Object right) {
    if (left instanceof Bytes a && right instanceof Bytes b) {
      return a.toString().stripTrailing().compareTo(b.toString().stripTrailing());
    }
    return Values.compare(left, right);
  }

  static Comparator<List<Object>> order(List<SortKey> keys) {
    Comparator<List<Object>> order = (_, _) -> 0;
    for (SortKey key : keys) {
      Comparator<Object> values = key.descending() ? (a, b) -> compare(b, a) : Rows::compare;
      order =
          order.thenComparing(
              row -> row.get(key.column()),
              key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
    return order;
  }

  static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
