package dev.gannet.functions.set;

import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.kernel.Loop;
import dev.gannet.functions.kernel.RowKernel;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A set that a function gives whole, as the values of its columns, one row after another. */
public final class ListKernel implements SetKernel {
  private final Function<RowKernel.Row, List<? extends @Nullable Object>> function;
  private Iterator<? extends @Nullable Object> values = Collections.emptyIterator();

  /** The values may be whatever a function's method may give. */
  public ListKernel(Function<RowKernel.Row, List<? extends @Nullable Object>> function) {
    this.function = function;
  }

  @Override
  public void open(Vector[] arguments, int row) {
    values = function.apply(new RowKernel.Row(arguments, row)).iterator();
  }

  @Override
  public int emit(VectorBuilder[] columns, int limit) {
    int count = 0;
    for (; count < limit && values.hasNext(); count++) {
      for (VectorBuilder column : columns) {
        Loop.add(column, values.next());
      }
    }
    return count;
  }
}
