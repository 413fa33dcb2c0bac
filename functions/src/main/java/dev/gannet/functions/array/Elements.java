package dev.gannet.functions.array;

import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Items;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.kernel.Kernel;

/**
 * The elements of a vector of arrays, as one vector, so that any kernel can work on them all at
 * once.
 *
 * @param starts where each array's elements start, and then where the last one's end
 */
public record Elements(FlatVector values, int[] starts) {
  /** Clears a builder for the elements' type, and fills it. */
  public static Elements of(
      BytesVector arrays, int from, int to, VectorBuilder out, Scratch scratch) {
    int[] starts = scratch.ints(to - from + 1);
    byte[] data = arrays.data();
    out.clear();
    for (int row = from; row < to; row++) {
      starts[row - from] = out.size();
      for (int at = arrays.starts()[row];
          !arrays.isNull(row) && data[at] != Items.END;
          at = Items.next(data, at)) {
        Items.addTo(out, data, at);
      }
    }
    starts[to - from] = out.size();
    return new Elements(out.build(), starts);
  }

  /** A kernel that applies another to every element, and keeps each array's shape. */
  public static Kernel mapping(SqlType element, Kernel kernel) {
    VectorBuilder inputs = VectorBuilder.of(element);
    BytesVectorBuilder out = new BytesVectorBuilder();
    return (arguments, rows, scratch) -> {
      BytesVector arrays = (BytesVector) arguments[0].flatten(scratch);
      Elements elements = of(arrays, 0, rows, inputs, scratch);
      int count = elements.values.size();
      FlatVector mapped =
          count == 0
              ? elements.values
              : kernel.apply(new Vector[] {elements.values}, count, scratch).flatten(scratch);
      out.clear();
      for (int row = 0; row < rows; row++) {
        if (arrays.isNull(row)) {
          out.addNull();
          continue;
        }
        for (int i = elements.starts[row]; i < elements.starts[row + 1]; i++) {
          Items.put(mapped, i, out.buffer());
        }
        int end = arrays.starts()[row] + arrays.lengths()[row];
        int shape = ArrayValue.endOfItems(arrays.data(), end);
        out.add(arrays.data(), shape, end - shape);
      }
      return out.build();
    };
  }
}
