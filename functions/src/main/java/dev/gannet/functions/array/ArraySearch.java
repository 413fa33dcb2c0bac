package dev.gannet.functions.array;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.compare.ComparisonKeys;
import dev.gannet.functions.kernel.RowKernel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that compare the elements of arrays of one type. NULL is found as any value is. */
final class ArraySearch {
  private final SqlType type;
  private final Function<@Nullable Object, Bytes> keys;

  ArraySearch(SqlType type) {
    this.type = type;
    this.keys = ComparisonKeys.ofValues(type.element());
  }

  /** Here NULL equals nothing. */
  boolean contains(ArrayValue whole, ArrayValue part) {
    Set<Bytes> present = present(whole);
    return part.elements().stream().allMatch(element -> present.contains(keys.apply(element)));
  }

  boolean overlaps(RowKernel.Row row) {
    Set<Bytes> present = present(row.array(0));
    return row.array(1).elements().stream()
        .anyMatch(element -> present.contains(keys.apply(element)));
  }

  private Set<Bytes> present(ArrayValue array) {
    return array.elements().stream().filter(Objects::nonNull).map(keys).collect(Collectors.toSet());
  }

  @Nullable Long position(RowKernel.Row row) {
    if (row.isNull(0) || row.array(0).elements().isEmpty()) {
      return null;
    } else if (row.size() > 2 && row.isNull(2)) {
      throw SqlError.of(SqlState.NULL_VALUE_NOT_ALLOWED, "initial position must not be null");
    }
    long first = row.size() > 2 ? row.number(2) : Long.MIN_VALUE;
    return subscripts(row).filter(subscript -> subscript >= first).findFirst().orElse(null);
  }

  @Nullable ArrayValue positions(RowKernel.Row row) {
    return row.isNull(0) ? null : ArrayValue.of(subscripts(row).toList());
  }

  private Stream<Long> subscripts(RowKernel.Row row) {
    ArrayValue array = flat(row.array(0), "searching for elements in");
    Bytes sought = keys.apply(row.get(1));
    return IntStream.range(0, array.elements().size())
        .filter(i -> keys.apply(array.elements().get(i)).equals(sought))
        .mapToObj(i -> (long) i + ArrayEdits.lower(array));
  }

  @Nullable ArrayValue remove(RowKernel.Row row) {
    if (row.isNull(0)) {
      return null;
    }
    ArrayValue array = flat(row.array(0), "removing elements from");
    Bytes sought = keys.apply(row.get(1));
    List<@Nullable Object> kept = new ArrayList<>(array.elements());
    kept.removeIf(element -> keys.apply(element).equals(sought));
    return ArrayValue.startingAt(ArrayEdits.lower(array), kept);
  }

  @Nullable ArrayValue replace(RowKernel.Row row) {
    if (row.isNull(0)) {
      return null;
    }
    ArrayValue array = row.array(0);
    Bytes sought = keys.apply(row.get(1));
    List<@Nullable Object> elements = new ArrayList<>();
    array
        .elements()
        .forEach(
            element -> elements.add(keys.apply(element).equals(sought) ? row.get(2) : element));
    return new ArrayValue(elements, array.dimensions());
  }

  private static ArrayValue flat(ArrayValue array, String action) {
    if (array.dimensions().size() > 1) {
      throw SqlError.unsupported(action + " multidimensional arrays");
    }
    return array;
  }

  ArrayValue sort(RowKernel.Row row) {
    ArrayValue array = row.array(0);
    boolean descending = row.size() > 1 && row.truth(1);
    boolean nullsFirst = row.size() > 2 ? row.truth(2) : descending;
    Function<@Nullable Object, Bytes> ofItem = ComparisonKeys.ofValues(type);
    List<Map.Entry<Bytes, List<@Nullable Object>>> keyed = new ArrayList<>();
    List<List<@Nullable Object>> nulls = new ArrayList<>();
    for (List<@Nullable Object> item : ArrayEdits.items(array)) {
      if (array.dimensions().size() == 1 && item.getFirst() == null) {
        nulls.add(item);
      } else {
        keyed.add(Map.entry(ofItem.apply(ArrayValue.of(item).toBytes()), item));
      }
    }
    keyed.sort(
        Map.Entry.comparingByKey(
            descending ? Comparator.<Bytes>reverseOrder() : Comparator.<Bytes>naturalOrder()));
    List<List<@Nullable Object>> sorted =
        new ArrayList<>(keyed.stream().map(Map.Entry::getValue).toList());
    sorted.addAll(nullsFirst ? 0 : sorted.size(), nulls);
    return ArrayEdits.withItems(array, ArrayEdits.lower(array), sorted);
  }

  /** The number of thresholds, which are in order, that are not above a value. */
  long bucket(RowKernel.Row row) {
    ArrayValue thresholds = row.array(1);
    if (thresholds.dimensions().size() > 1) {
      throw SqlError.of(SqlState.ARRAY_SUBSCRIPT_ERROR, "thresholds must be one-dimensional array");
    } else if (thresholds.elements().contains(null)) {
      throw SqlError.of(SqlState.NULL_VALUE_NOT_ALLOWED, "thresholds array must not contain NULLs");
    }
    Bytes value = keys.apply(row.get(0));
    int low = 0;
    for (int high = thresholds.elements().size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (value.compareTo(keys.apply(thresholds.elements().get(middle))) < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
