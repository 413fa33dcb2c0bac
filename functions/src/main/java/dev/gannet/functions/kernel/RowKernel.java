package dev.gannet.functions.kernel;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Computes a function from its arguments as objects, a row at a time. It is for functions that see
 * NULLs or that depend on their arguments' types, and whose own work outweighs the objects.
 */
public final class RowKernel implements Kernel {
  /** A function of one row. It may give whatever a function's method may. */
  public interface Body {
    @Nullable Object apply(Row row);
  }

  /** The arguments in one row. The typed readers take an argument that is not NULL. */
  public record Row(Vector[] arguments, int index) {
    public int size() {
      return arguments.length;
    }

    public @Nullable Object get(int argument) {
      return arguments[argument].get(index);
    }

    public boolean isNull(int argument) {
      return arguments[argument].isNull(index);
    }

    public Bytes bytes(int argument) {
      return (Bytes) requireNonNull(get(argument));
    }

    public String text(int argument) {
      return bytes(argument).toString();
    }

    public long number(int argument) {
      return (Long) requireNonNull(get(argument));
    }

    public boolean truth(int argument) {
      return number(argument) != 0;
    }

    public ArrayValue array(int argument) {
      return ArrayValue.read(bytes(argument));
    }
  }

  private final VectorBuilder out;
  private final boolean strict;
  private final Body body;

  public RowKernel(SqlType result, boolean strict, Body body) {
    this.out = VectorBuilder.of(result);
    this.strict = strict;
    this.body = body;
  }

  @Override
  public Vector apply(Vector[] arguments, int rows, Scratch scratch) {
    boolean[] nulls = null;
    for (int i = 0; strict && i < arguments.length; i++) {
      nulls = Nulls.union(nulls, Nulls.of(arguments[i], scratch), rows, scratch);
    }
    out.clear();
    for (int row = 0; row < rows; row++) {
      Loop.add(out, nulls != null && nulls[row] ? null : body.apply(new Row(arguments, row)));
    }
    return out.build();
  }
}
