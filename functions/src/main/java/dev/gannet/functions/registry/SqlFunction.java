package dev.gannet.functions.registry;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.TypeKind;

/** One overload of a function, operator or aggregate. */
public sealed interface SqlFunction permits ScalarFunction, AggregateFunction {
  Signature signature();

  TypeKind result();

  /**
   * Whether the last argument may be given any number of times, at least once. A call still carries
   * the declared signature.
   */
  boolean variadic();
}
