package dev.gannet.functions.array;

import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Items;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.RowKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads elements, slices and bounds of arrays. What lies outside an array is NULL, or empty. */
final class Subscripts {
  private Subscripts() {}

  static Kernel element(SqlType type) {
    VectorBuilder out = VectorBuilder.of(type);
    return (arguments, rows, scratch) -> {
      BytesVector arrays = (BytesVector) arguments[0].flatten(scratch);
      LongVector[] subscripts = new LongVector[arguments.length - 1];
      Arrays.setAll(subscripts, i -> (LongVector) arguments[i + 1].flatten(scratch));
      out.clear();
      for (int row = 0; row < rows; row++) {
        int start = arrays.starts()[row];
        int at =
            arrays.isNull(row)
                ? -1
                : find(arrays.data(), start, start + arrays.lengths()[row], subscripts, row);
        if (at < 0) {
          out.addNull();
        } else {
          Items.addTo(out, arrays.data(), at);
        }
      }
      return out.build();
    };
  }

  /** Where an element is, or -1. Among integers without NULLs that takes no search. */
  private static int find(byte[] data, int start, int end, LongVector[] subscripts, int row) {
    if (ArrayValue.rank(data, end) != subscripts.length) {
      return -1;
    }
    int index = 0;
    for (int i = 0; i < subscripts.length; i++) {
      long offset = subscripts[i].values()[row] - ArrayValue.lower(data, end, i);
      if (subscripts[i].isNull(row) || offset < 0 || offset >= ArrayValue.length(data, end, i)) {
        return -1;
      }
      index = index * ArrayValue.length(data, end, i) + (int) offset;
    }
    boolean even =
        Items.isWord(data, start)
            && ArrayValue.endOfItems(data, end) - start
                == (long) Items.WORD_ITEM * cardinality(data, start, end - start);
    return even ? start + index * Items.WORD_ITEM : Rows.skip(data, start, index);
  }

  static ArrayValue slice(RowKernel.Row row) {
    ArrayValue array = row.array(0);
    int given = row.size() / 2;
    if (given > array.dimensions().size()) {
      return ArrayValue.EMPTY;
    }
    List<ArrayValue.Dimension> wanted = new ArrayList<>();
    for (ArrayValue.Dimension whole : array.dimensions()) {
      int i = wanted.size();
      long lower = i < given ? Math.max(whole.lower(), row.number(2 * i + 1)) : whole.lower();
      long upper = i < given ? Math.min(whole.upper(), row.number(2 * i + 2)) : whole.upper();
      if (lower > upper) {
        return ArrayValue.EMPTY;
      }
      wanted.add(new ArrayValue.Dimension((int) lower, (int) (upper - lower + 1)));
    }
    List<@Nullable Object> elements = new ArrayList<>();
    indexes(array.dimensions(), wanted).forEach(index -> elements.add(array.elements().get(index)));
    return new ArrayValue(
        elements,
        wanted.stream().map(dimension -> new ArrayValue.Dimension(1, dimension.length())).toList());
  }

  /** The places among an array's elements of those in a part of it, in order. */
  static IntStream indexes(List<ArrayValue.Dimension> whole, List<ArrayValue.Dimension> part) {
    IntStream indexes = IntStream.of(0);
    for (int i = 0; i < whole.size(); i++) {
      int stride = whole.get(i).length();
      int offset = part.get(i).lower() - whole.get(i).lower();
      int length = part.get(i).length();
      indexes =
          indexes.flatMap(
              outer -> IntStream.range(outer * stride + offset, outer * stride + offset + length));
    }
    return indexes;
  }

  static int cardinality(byte[] data, int start, int length) {
    int rank = ArrayValue.rank(data, start + length);
    int count = Math.min(rank, 1);
    for (int i = 0; i < rank; i++) {
      count *= ArrayValue.length(data, start + length, i);
    }
    return count;
  }

  static @Nullable Long rank(byte[] data, int start, int length) {
    return has(data, start + length, 1)
        ? Long.valueOf(ArrayValue.rank(data, start + length))
        : null;
  }

  static @Nullable Long length(byte[] data, int start, int length, int dimension) {
    return has(data, start + length, dimension)
        ? Long.valueOf(ArrayValue.length(data, start + length, dimension - 1))
        : null;
  }

  static @Nullable Long lower(byte[] data, int start, int length, int dimension) {
    return has(data, start + length, dimension)
        ? Long.valueOf(ArrayValue.lower(data, start + length, dimension - 1))
        : null;
  }

  static @Nullable Long upper(byte[] data, int start, int length, int dimension) {
    return has(data, start + length, dimension)
        ? Long.valueOf(ArrayValue.shape(data, start + length).get(dimension - 1).upper())
        : null;
  }

  private static boolean has(byte[] data, int end, int dimension) {
    return dimension >= 1 && dimension <= ArrayValue.rank(data, end);
  }

  static @Nullable String bounds(byte[] data, int start, int length) {
    return has(data, start + length, 1)
        ? ArrayValue.shape(data, start + length).stream()
            .map(each -> "[" + each.lower() + ":" + each.upper() + "]")
            .collect(Collectors.joining())
        : null;
  }
}
