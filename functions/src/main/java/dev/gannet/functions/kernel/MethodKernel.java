package dev.gannet.functions.kernel;

import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** Runs a static method, written as this package describes, over every row. */
public final class MethodKernel implements Kernel {
  private final ScalarMethod method;
  private @Nullable VectorBuilder builder;

  private MethodKernel(ScalarMethod method) {
    this.method = method;
  }

  /** A new kernel. The loops behind it are generated on first use and shared by all threads. */
  public static Kernel of(Class<?> owner, String methodName) {
    return new MethodKernel(ScalarMethod.find(owner, methodName));
  }

  @Override
  public Vector apply(Vector[] arguments, int rows, Scratch scratch) {
    FlatVector[] inputs = new FlatVector[arguments.length];
    boolean[] nulls = null;
    int constants = 0;
    for (int i = 0; i < inputs.length; i++) {
      if (arguments[i] instanceof ConstantVector constant && !constant.mayHaveNulls()) {
        inputs[i] = constant.value();
        constants |= 1 << i;
      } else {
        inputs[i] = arguments[i].flatten(scratch);
        nulls = Nulls.union(nulls, inputs[i].nulls(), rows, scratch);
      }
    }
    Loop loop = method.loop(constants, nulls != null);
    Class<?> result = method.primitiveResult();
    if (result == null) {
      VectorBuilder output = emptyBuilder();
      output.reserve(rows);
      loop.run(inputs, nulls, rows, output);
      return output.build();
    } else if (result == double.class) {
      double[] values = scratch.doubles(rows);
      loop.run(inputs, nulls, rows, values);
      return new DoubleVector(values, nulls, rows);
    }
    long[] values = scratch.longs(rows);
    loop.run(inputs, nulls, rows, values);
    if (result == boolean.class) {
      return new LongVector(values, nulls, rows, 0, 1);
    }
    return result == int.class
        ? new LongVector(values, nulls, rows, Integer.MIN_VALUE, Integer.MAX_VALUE)
        : new LongVector(values, nulls, rows);
  }

  private VectorBuilder emptyBuilder() {
    if (builder == null) {
      builder = method.newBuilder();
    }
    builder.clear();
    return builder;
  }
}
