package dev.gannet.functions.registry;

import dev.gannet.functions.aggregate.AggregateFunctions;
import dev.gannet.functions.arithmetic.ArithmeticFunctions;
import dev.gannet.functions.array.ArrayFunctions;
import dev.gannet.functions.cast.DomainCheck;
import dev.gannet.functions.datetime.DateTimeFunctions;
import dev.gannet.functions.formatting.FormattingFunctions;
import dev.gannet.functions.json.JsonFunctions;
import dev.gannet.functions.jsonpath.PathFunctions;
import dev.gannet.functions.math.MathFunctions;
import dev.gannet.functions.math.RowOrdinals;
import dev.gannet.functions.regex.RegexFunctions;
import dev.gannet.functions.session.RemoteCalls;
import dev.gannet.functions.set.CatalogSets;
import dev.gannet.functions.set.SetFunctions;
import dev.gannet.functions.text.TextFunctions;

/** Lists the function families. Each has a {@code register(FunctionRegistry.Builder)}. */
final class BuiltInFunctions {
  static final FunctionRegistry REGISTRY = registerFamilies();

  private BuiltInFunctions() {}

  private static FunctionRegistry registerFamilies() {
    FunctionRegistry.Builder registry = new FunctionRegistry.Builder();
    ArithmeticFunctions.register(registry);
    AggregateFunctions.register(registry);
    TextFunctions.register(registry);
    DateTimeFunctions.register(registry);
    MathFunctions.register(registry);
    RegexFunctions.register(registry);
    ArrayFunctions.register(registry);
    JsonFunctions.register(registry);
    PathFunctions.register(registry);
    FormattingFunctions.register(registry);
    DomainCheck.register(registry);
    SetFunctions.register(registry);
    RowOrdinals.register(registry);
    RemoteCalls.register(registry);
    CatalogSets.register(registry);
    return registry.build();
  }
}
