package dev.gannet.functions.array;

import dev.gannet.core.type.Items;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.Nulls;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The kernels that make rows and take them apart. */
public final class Rows {
  private Rows() {}

  /** A row of all the arguments. */
  static Kernel constructor() {
    BytesVectorBuilder out = new BytesVectorBuilder();
    return (arguments, rows, scratch) -> {
      FlatVector[] fields = new FlatVector[arguments.length];
      Arrays.setAll(fields, i -> arguments[i].flatten(scratch));
      out.clear();
      for (int row = 0; row < rows; row++) {
        for (FlatVector field : fields) {
          Items.put(field, row, out.buffer());
        }
        out.buffer().put(Items.END);
        out.closeValue();
      }
      return out.build();
    };
  }

  static Kernel field(int index, SqlType type) {
    VectorBuilder out = VectorBuilder.of(type);
    return (arguments, rows, scratch) -> {
      BytesVector values = (BytesVector) arguments[0].flatten(scratch);
      out.clear();
      for (int row = 0; row < rows; row++) {
        if (values.isNull(row)) {
          out.addNull();
        } else {
          Items.addTo(out, values.data(), skip(values.data(), values.starts()[row], index));
        }
      }
      return out.build();
    };
  }

  static int skip(byte[] data, int start, int items) {
    int at = start;
    for (int i = 0; i < items; i++) {
      at = Items.next(data, at);
    }
    return at;
  }

  /** A kernel that applies one of some others to each field. */
  public static Kernel mapping(List<SqlType> types, List<Kernel> kernels) {
    List<Kernel> fields =
        IntStream.range(0, types.size())
            .mapToObj(i -> field(i, types.get(i)).then(kernels.get(i)))
            .toList();
    Kernel constructor = constructor();
    return (arguments, rows, scratch) -> {
      Vector[] mapped =
          fields.stream()
              .map(field -> field.apply(arguments, rows, scratch))
              .toArray(Vector[]::new);
      FlatVector made = (FlatVector) constructor.apply(mapped, rows, scratch);
      boolean[] nulls = Nulls.of(arguments[0], scratch);
      return nulls == null ? made : made.withNulls(nulls);
    };
  }

  /** Whether every field is NULL, or whether none is. */
  static boolean allAre(byte[] data, int start, int length, boolean isNull) {
    for (int at = start; data[at] != Items.END; at = Items.next(data, at)) {
      if (Items.isNull(data, at) != isNull) {
        return false;
      }
    }
    return true;
  }
}
