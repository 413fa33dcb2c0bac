package dev.gannet.functions.evaluation;

import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.Kernel;
import java.util.List;

/** Applies a kernel to all of its arguments: to one row of them, if they are all constant. */
record Call(Kernel kernel, List<Node> arguments, boolean isVolatile) implements Node {
  @Override
  public Vector evaluate(Frame frame) {
    Vector[] values = new Vector[arguments.size()];
    boolean constant = !isVolatile;
    for (int i = 0; i < values.length; i++) {
      values[i] = arguments.get(i).evaluate(frame);
      constant &= values[i] instanceof ConstantVector;
    }
    if (!constant) {
      return kernel.apply(values, frame.size(), frame.scratch());
    }
    for (int i = 0; i < values.length; i++) {
      values[i] = new ConstantVector(((ConstantVector) values[i]).value(), 1);
    }
    FlatVector result = kernel.apply(values, 1, frame.scratch()).flatten(frame.scratch());
    return new ConstantVector(result, frame.size());
  }
}
