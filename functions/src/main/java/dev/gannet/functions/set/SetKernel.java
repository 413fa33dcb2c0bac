package dev.gannet.functions.set;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives the rows of one set-returning call, for one row of arguments after another, on one thread.
 */
public interface SetKernel {
  /** Makes the kernel of one call. */
  @FunctionalInterface
  interface Factory {
    SetKernel create(List<SqlType> arguments, List<SqlType> columns);
  }

  /** Starts the set of one row. The vectors last until the next call of this method. */
  void open(Vector[] arguments, int row);

  /** Adds up to {@code limit} rows and gives their number, which is less only at the set's end. */
  int emit(VectorBuilder[] columns, int limit);

  /** A kernel for a function from single values to rows of single values. */
  static SetKernel ofRows(Function<@Nullable Object[], Iterator<@Nullable Object[]>> function) {
    return new SetKernel() {
      private Iterator<@Nullable Object[]> rows = Collections.emptyIterator();

      @Override
      public void open(Vector[] arguments, int row) {
        @Nullable Object[] values = new Object[arguments.length];
        for (int i = 0; i < values.length; i++) {
          values[i] = arguments[i].get(row);
        }
        rows = function.apply(values);
      }

      @Override
      public int emit(VectorBuilder[] columns, int limit) {
        int count = 0;
        for (; count < limit && rows.hasNext(); count++) {
          @Nullable Object[] values = rows.next();
          for (int i = 0; i < columns.length; i++) {
            columns[i].addValue(values[i]);
          }
        }
        return count;
      }
    };
  }
}
