package dev.gannet.functions.registry;

import dev.gannet.functions.aggregate.AggregateFunctions;
import dev.gannet.functions.arithmetic.ArithmeticFunctions;

/** Lists the function families. Each has a {@code register(FunctionRegistry.Builder)}. */
final class BuiltInFunctions {
  static final FunctionRegistry REGISTRY = registerFamilies();

  private BuiltInFunctions() {}

  private static FunctionRegistry registerFamilies() {
    FunctionRegistry.Builder registry = new FunctionRegistry.Builder();
    ArithmeticFunctions.register(registry);
    AggregateFunctions.register(registry);
    return registry.build();
  }
}
