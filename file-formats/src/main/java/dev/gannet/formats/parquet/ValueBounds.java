package dev.gannet.formats.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.type.Values;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.Decimal128Vector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.IntervalVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.ObjectVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the bounds of values in SQL's order, short enough to keep in footers and the catalog. */
final class ValueBounds {
  /** Longer text is cut, and a numeric of more digits gives no bound. */
  private static final int MAX_LENGTH = 64;

  private ValueBounds() {}

  /**
   * The bounds of some rows.
   *
   * @param values each value of those rows at least once, and no NULL
   */
  static ColumnBounds of(SqlType type, FlatVector values, int rows, int nulls) {
    // Where values are compared by a key, the order of their bytes says nothing certain.
    if (values.size() == 0 || type.needsKey() || type.isArray() || type.kind() == TypeKind.ROW) {
      return new ColumnBounds(rows, nulls, null, null);
    }
    Range range = range(values);
    boolean binary = type.kind() == TypeKind.BYTEA;
    return new ColumnBounds(
        rows,
        nulls,
        binary ? unlessLong(range.min) : shortBelow(range.min),
        binary ? unlessLong(range.max) : shortAbove(range.max));
  }

  private static @Nullable Object unlessLong(Object bound) {
    return ((Bytes) bound).length() > MAX_LENGTH ? null : bound;
  }

  static ColumnBounds union(ColumnBounds left, ColumnBounds right) {
    long rows = left.rows() + right.rows();
    long nulls = left.nulls() + right.nulls();
    if (left.nulls() == left.rows() || right.nulls() == right.rows()) {
      ColumnBounds known = left.nulls() == left.rows() ? right : left;
      return new ColumnBounds(rows, nulls, known.min(), known.max());
    }
    return new ColumnBounds(
        rows, nulls, outer(left.min(), right.min(), -1), outer(left.max(), right.max(), 1));
  }

  private static @Nullable Object outer(@Nullable Object left, @Nullable Object right, int side) {
    if (left == null || right == null) {
      return null;
    }
    return Integer.signum(Values.compare(left, right)) == side ? left : right;
  }

  private record Range(Object min, Object max) {}

  /** Compares two rows of a vector. */
  private interface RowOrder {
    int compare(int left, int right);
  }

  private static Range range(FlatVector values) {
    return switch (values) {
      case LongVector longs -> {
        LongVector measured = longs.measured();
        yield new Range(measured.min(), measured.max());
      }
      case Decimal64Vector decimals -> {
        LongVector measured = decimals.unscaled().measured();
        int scale = decimals.scale();
        yield new Range(Numeric.of(measured.min(), scale), Numeric.of(measured.max(), scale));
      }
      case DoubleVector doubles -> doubleRange(doubles);
      case BytesVector text -> textRange(text);
      case Decimal128Vector wide -> scan(wide, (left, right) -> compareWide(wide, left, right));
      case IntervalVector spans -> scan(spans, (left, right) -> compareSpans(spans, left, right));
      case ObjectVector objects ->
          scan(objects, (left, right) -> Values.compare(at(objects, left), at(objects, right)));
    };
  }

  private static Range doubleRange(DoubleVector values) {
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < values.size(); i++) {
      double value = values.values()[i];
      min = value < min ? value : min;
      max = Math.max(max, value);
    }
    // NaN, the greatest in SQL, wins Math.max. Parquet wants a zero bound to cover both zeros.
    return new Range(min == 0 ? -0.0 : min, max == 0 ? 0.0 : max);
  }

  private static Range textRange(BytesVector text) {
    int least = 0;
    int greatest = 0;
    int leastFirst = firstByte(text, 0);
    int greatestFirst = leastFirst;
    for (int i = 1; i < text.size(); i++) {
      int first = firstByte(text, i);
      if (first <= leastFirst && compareText(text, i, least) < 0) {
        least = i;
        leastFirst = first;
      } else if (first >= greatestFirst && compareText(text, i, greatest) > 0) {
        greatest = i;
        greatestFirst = first;
      }
    }
    return new Range(at(text, least), at(text, greatest));
  }

  private static int firstByte(BytesVector text, int row) {
    return text.lengths()[row] == 0 ? -1 : text.data()[text.starts()[row]] & 0xff;
  }

  private static int compareText(BytesVector text, int left, int right) {
    int leftStart = text.starts()[left];
    int rightStart = text.starts()[right];
    return Arrays.compareUnsigned(
        text.data(),
        leftStart,
        leftStart + text.lengths()[left],
        text.data(),
        rightStart,
        rightStart + text.lengths()[right]);
  }

  private static int compareWide(Decimal128Vector values, int left, int right) {
    int order = Long.compare(values.high()[left], values.high()[right]);
    return order != 0 ? order : Long.compareUnsigned(values.low()[left], values.low()[right]);
  }

  private static int compareSpans(IntervalVector values, int left, int right) {
    long[] micros = values.micros();
    int order =
        Long.compare(
            Interval.wholeDays(values.months()[left], values.days()[left], micros[left]),
            Interval.wholeDays(values.months()[right], values.days()[right], micros[right]));
    return order != 0
        ? order
        : Long.compare(Interval.microsOfDay(micros[left]), Interval.microsOfDay(micros[right]));
  }

  private static Range scan(FlatVector values, RowOrder order) {
    int least = 0;
    int greatest = 0;
    for (int i = 1; i < values.size(); i++) {
      least = order.compare(i, least) < 0 ? i : least;
      greatest = order.compare(i, greatest) > 0 ? i : greatest;
    }
    return new Range(at(values, least), at(values, greatest));
  }

  private static Object at(FlatVector values, int row) {
    return requireNonNull(values.get(row));
  }

  private static @Nullable Object shortBelow(Object min) {
    if (min instanceof Bytes text && text.length() > MAX_LENGTH) {
      return Bytes.of(prefix(text));
    }
    return isLongNumeric(min) ? null : min;
  }

  private static @Nullable Object shortAbove(Object max) {
    if (max instanceof Bytes text && text.length() > MAX_LENGTH) {
      return successor(prefix(text));
    }
    return isLongNumeric(max) ? null : max;
  }

  private static boolean isLongNumeric(Object value) {
    return value instanceof Numeric number && number.decimal().precision() > MAX_LENGTH;
  }

  /** The whole characters that fit the limit. */
  private static String prefix(Bytes text) {
    int length = MAX_LENGTH;
    while (length > 0 && (text.array()[length] & 0xc0) == 0x80) {
      length--;
    }
    return new String(text.array(), 0, length, UTF_8);
  }

  /** Valid text above all that starts with a prefix, if there is any. */
  private static @Nullable Bytes successor(String prefix) {
    int[] characters = prefix.codePoints().toArray();
    for (int last = characters.length - 1; last >= 0; last--) {
      if (characters[last] < Character.MAX_CODE_POINT) {
        int next = characters[last] + 1;
        characters[last] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
        return Bytes.of(new String(characters, 0, last + 1));
      }
    }
    return null;
  }
}
