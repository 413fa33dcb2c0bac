package dev.gannet.functions.kernel;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.SqlType;
import java.util.List;

/** Makes the kernel for one expression on one thread. */
@FunctionalInterface
public interface KernelFactory {
  /**
   * Raises no SQL error, since the kernel may never meet a row: a bad constant fails when applied.
   *
   * @param arguments folded, so that a constant one is an {@code Expr.Literal}
   * @param type the type of the result
   */
  Kernel create(List<Expr> arguments, SqlType type);
}
