package dev.gannet.functions.array;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.ArrayValue.Dimension;
import dev.gannet.core.type.Items;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.kernel.RowKernel;
import dev.gannet.functions.text.Strings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that make arrays from others without looking at their elements. */
public final class ArrayEdits {
  private ArrayEdits() {}

  /** An array with one more dimension than these, which must have one shape. */
  public static ArrayValue stack(List<ArrayValue> arrays) {
    List<@Nullable Object> elements = new ArrayList<>();
    for (ArrayValue array : arrays) {
      if (!array.dimensions().equals(arrays.getFirst().dimensions())) {
        throw SqlError.of(
            SqlState.ARRAY_SUBSCRIPT_ERROR,
            "multidimensional arrays must have array expressions with matching dimensions");
      }
      elements.addAll(array.elements());
    }
    return new ArrayValue(
        elements, withFirst(new Dimension(1, arrays.size()), arrays.getFirst().dimensions()));
  }

  private static List<Dimension> withFirst(Dimension first, List<Dimension> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }

  private static List<Dimension> inner(ArrayValue array) {
    return array.dimensions().subList(1, array.dimensions().size());
  }

  static ArrayValue append(RowKernel.Row row) {
    return extend(row.isNull(0) ? ArrayValue.EMPTY : row.array(0), row.get(1), false);
  }

  static ArrayValue prepend(RowKernel.Row row) {
    return extend(row.isNull(1) ? ArrayValue.EMPTY : row.array(1), row.get(0), true);
  }

  private static ArrayValue extend(ArrayValue array, @Nullable Object element, boolean atStart) {
    if (array.dimensions().size() > 1) {
      throw SqlError.of(SqlState.DATA_EXCEPTION, "argument must be empty or one-dimensional array");
    }
    List<@Nullable Object> elements = new ArrayList<>(array.elements());
    elements.add(atStart ? 0 : elements.size(), element);
    return ArrayValue.startingAt(lower(array), elements);
  }

  static int lower(ArrayValue array) {
    return array.dimensions().isEmpty() ? 1 : array.dimensions().getFirst().lower();
  }

  static @Nullable Object concatenate(RowKernel.Row row) {
    if (row.isNull(0) || row.isNull(1)) {
      return row.get(row.isNull(0) ? 1 : 0);
    }
    ArrayValue left = row.array(0);
    ArrayValue right = row.array(1);
    if (left.elements().isEmpty() || right.elements().isEmpty()) {
      return left.elements().isEmpty() ? right : left;
    }
    boolean alike = left.dimensions().size() == right.dimensions().size();
    ArrayValue outer = left.dimensions().size() >= right.dimensions().size() ? left : right;
    ArrayValue other = left.dimensions().size() >= right.dimensions().size() ? right : left;
    if (!inner(outer).equals(alike ? inner(other) : other.dimensions())) {
      throw SqlError.of(SqlState.ARRAY_SUBSCRIPT_ERROR, "cannot concatenate incompatible arrays")
          .detail("Arrays with differing dimensions are not compatible for concatenation.");
    }
    Strings.checkSize((long) row.bytes(0).length() + row.bytes(1).length());
    List<@Nullable Object> elements = new ArrayList<>(left.elements());
    elements.addAll(right.elements());
    int length =
        outer.dimensions().getFirst().length()
            + (alike ? other.dimensions().getFirst().length() : 1);
    return new ArrayValue(elements, withFirst(new Dimension(lower(outer), length), inner(outer)));
  }

  static ArrayValue fill(RowKernel.Row row) {
    List<Integer> lengths = shape(row, 1);
    List<Integer> lowers = row.size() > 2 ? shape(row, 2) : Collections.nCopies(lengths.size(), 1);
    if (lengths.size() != lowers.size()) {
      throw wrongSubscripts().detail("Low bound array has different size than dimensions array.");
    }
    ArrayValue.checkDimensions(lengths.size());
    List<Dimension> dimensions =
        IntStream.range(0, lengths.size())
            .mapToObj(i -> new Dimension(lowers.get(i), lengths.get(i)))
            .toList();
    ByteSink item = new ByteSink();
    Items.put(row.get(0), item);
    Strings.checkSize((long) ArrayValue.size(dimensions) * item.size());
    return new ArrayValue(
        Collections.<@Nullable Object>nCopies(ArrayValue.size(dimensions), row.get(0)), dimensions);
  }

  private static List<Integer> shape(RowKernel.Row row, int argument) {
    if (row.isNull(argument)) {
      throw SqlError.of(
          SqlState.NULL_VALUE_NOT_ALLOWED, "dimension array or low bound array cannot be null");
    }
    ArrayValue array = row.array(argument);
    if (array.dimensions().size() > 1) {
      throw wrongSubscripts().detail("Dimension array must be one dimensional.");
    } else if (array.elements().contains(null)) {
      throw SqlError.of(SqlState.NULL_VALUE_NOT_ALLOWED, "dimension values cannot be null");
    }
    return array.elements().stream().map(each -> ((Long) requireNonNull(each)).intValue()).toList();
  }

  static SqlError wrongSubscripts() {
    return SqlError.of(SqlState.ARRAY_SUBSCRIPT_ERROR, "wrong number of array subscripts");
  }

  /** The items along the first dimension, each a list of elements. */
  static List<List<@Nullable Object>> items(ArrayValue array) {
    List<List<@Nullable Object>> items = new ArrayList<>();
    int size =
        array.elements().isEmpty()
            ? 0
            : array.elements().size() / array.dimensions().getFirst().length();
    for (int at = 0; at < array.elements().size(); at += size) {
      items.add(array.elements().subList(at, at + size));
    }
    return items;
  }

  /** An array like another, with these items along its first dimension. */
  static ArrayValue withItems(ArrayValue like, int lower, List<List<@Nullable Object>> items) {
    List<@Nullable Object> elements = new ArrayList<>();
    items.forEach(elements::addAll);
    return items.isEmpty()
        ? ArrayValue.EMPTY
        : new ArrayValue(elements, withFirst(new Dimension(lower, items.size()), inner(like)));
  }

  static ArrayValue reverse(ArrayValue array) {
    return withItems(array, lower(array), items(array).reversed());
  }

  static ArrayValue shuffle(ArrayValue array) {
    List<List<@Nullable Object>> items = items(array);
    Collections.shuffle(items, ThreadLocalRandom.current());
    return withItems(array, lower(array), items);
  }

  static ArrayValue sample(ArrayValue array, int count) {
    List<List<@Nullable Object>> items = items(shuffle(array));
    if (count < 0 || count > items.size()) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE, "sample size must be between 0 and %d", items.size());
    }
    return withItems(array, 1, items.subList(0, count));
  }

  static ArrayValue trim(ArrayValue array, int count) {
    List<List<@Nullable Object>> items = items(array);
    if (count < 0 || count > items.size()) {
      throw SqlError.of(
          SqlState.ARRAY_SUBSCRIPT_ERROR,
          "number of elements to trim must be between 0 and %d",
          items.size());
    }
    ArrayValue kept = withItems(array, 1, items.subList(0, items.size() - count));
    return new ArrayValue(
        kept.elements(),
        kept.dimensions().stream().map(each -> new Dimension(1, each.length())).toList());
  }
}
