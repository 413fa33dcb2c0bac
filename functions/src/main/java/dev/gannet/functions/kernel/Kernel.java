package dev.gannet.functions.kernel;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import java.util.Arrays;

/** Computes one function over vectors, for one expression on one thread. It may keep state. */
@FunctionalInterface
public interface Kernel {
  /**
   * Computes the first {@code rows} rows, of which there is at least one. Arguments come in any
   * form, and the slots of their NULLs must raise no error. The result may share the arguments'
   * arrays, the scratch's or the kernel's own: it lasts until the next call at most.
   */
  Vector apply(Vector[] arguments, int rows, Scratch scratch);

  /** A kernel that calls this one with a constant after the arguments that it is given. */
  default Kernel withConstant(SqlType type, Object value) {
    FlatVector constant = ConstantVector.of(type, value, 1).value();
    return (arguments, rows, scratch) -> {
      Vector[] all = Arrays.copyOf(arguments, arguments.length + 1);
      all[arguments.length] = new ConstantVector(constant, rows);
      return apply(all, rows, scratch);
    };
  }

  /** A kernel that gives this one's result to another. */
  default Kernel then(Kernel next) {
    return (arguments, rows, scratch) ->
        next.apply(new Vector[] {apply(arguments, rows, scratch)}, rows, scratch);
  }
}
