package dev.gannet.functions.evaluation;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.Values;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.Decimal128Vector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.IntervalVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.ObjectVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.Kernel;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Looks values up among constants, in a time that does not grow with their number. */
final class InList implements Kernel {
  private final List<Object> items = new ArrayList<>();
  private final boolean hasNull;

  /** The items as integers, by the scale of the decimals that they are compared with, or 0. */
  private final Map<Integer, KeySet> keysByScale = new HashMap<>();

  InList(List<Expr.Literal> constants) {
    for (Expr.Literal constant : constants) {
      if (constant.value() != null) {
        items.add(constant.value());
      }
    }
    hasNull = items.size() < constants.size();
    items.sort(Values::compare);
  }

  @Override
  public Vector apply(Vector[] arguments, int rows, Scratch scratch) {
    FlatVector values = arguments[0].flatten(scratch);
    long[] found = scratch.longs(rows);
    switch (values) {
      case LongVector integers -> keys(0).find(integers.values(), rows, found);
      case DoubleVector doubles ->
          keys(0).find(Comparisons.keys(doubles, scratch).values(), rows, found);
      case Decimal64Vector narrow ->
          keys(narrow.scale()).find(narrow.unscaled().values(), rows, found);
      case BytesVector text -> findText(text, found);
      case Decimal128Vector _, ObjectVector _, IntervalVector _ -> findObjects(values, found);
    }
    if (!hasNull) {
      return Booleans.of(found, items.isEmpty() ? null : values.nulls(), rows);
    }
    boolean[] unknown = scratch.booleans(rows);
    for (int i = 0; i < rows; i++) {
      unknown[i] = found[i] == 0 || values.isNull(i);
    }
    return Booleans.of(found, unknown, rows);
  }

  /** A text's hash turns most rows away; those that pass are searched for among the items. */
  private void findText(BytesVector text, long[] found) {
    for (int i = 0; i < text.size(); i++) {
      found[i] = hash(text.data(), text.starts()[i], text.lengths()[i]);
    }
    keys(0).find(found, text.size(), found);
    for (int i = 0; i < text.size(); i++) {
      if (found[i] != 0 && !hasText(text.data(), text.starts()[i], text.lengths()[i])) {
        found[i] = 0;
      }
    }
  }

  private boolean hasText(byte[] data, int start, int length) {
    int low = 0;
    int high = items.size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      byte[] item = ((Bytes) items.get(middle)).array();
      int order = Arrays.compareUnsigned(item, 0, item.length, data, start, start + length);
      if (order == 0) {
        return true;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return false;
  }

  private void findObjects(FlatVector values, long[] found) {
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      found[i] =
          value != null && Collections.binarySearch(items, value, Values::compare) >= 0 ? 1 : 0;
    }
  }

  private KeySet keys(int scale) {
    return keysByScale.computeIfAbsent(
        scale, _ -> new KeySet(items.stream().flatMapToLong(item -> key(item, scale)).toArray()));
  }

  /** None for a numeric that no 64-bit decimal of the scale equals. */
  private static LongStream key(Object item, int scale) {
    return switch (item) {
      case Long integer -> LongStream.of(integer);
      case Double real -> LongStream.of(Comparisons.key(real));
      case Bytes text -> LongStream.of(hash(text.array(), 0, text.length()));
      case Numeric numeric -> {
        BigDecimal scaled = numeric.decimal().scaleByPowerOfTen(scale);
        long key = scaled.longValue();
        yield numeric.isFinite() && scaled.compareTo(BigDecimal.valueOf(key)) == 0
            ? LongStream.of(key)
            : LongStream.empty();
      }
      default -> throw SqlError.internal("no key for %s", item.getClass());
    };
  }

  private static long hash(byte[] data, int start, int length) {
    long hash = length;
    for (int i = 0; i < length; i++) {
      hash = hash * 257 + data[start + i];
    }
    return hash;
  }
}
