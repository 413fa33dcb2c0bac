package dev.gannet.functions.registry;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Signature;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Finds functions by name and by signature. An operator is named by its symbol; a prefix operator
 * has one argument. Comparisons, casts and the other {@code Form}s are not functions.
 */
public final class FunctionRegistry {
  private final Map<String, List<SqlFunction>> byName;
  private final Map<Signature, SqlFunction> bySignature;

  private FunctionRegistry(Map<Signature, SqlFunction> functions) {
    bySignature = functions;
    byName =
        functions.values().stream()
            .collect(
                Collectors.groupingBy(
                    function -> function.signature().name(), Collectors.toUnmodifiableList()));
  }

  public static FunctionRegistry builtIn() {
    return BuiltInFunctions.REGISTRY;
  }

  /** The overloads of a name, in the order of their declaration; none if the name is unknown. */
  public List<SqlFunction> overloads(String name) {
    return byName.getOrDefault(name, List.of());
  }

  public List<SqlFunction> all() {
    return bySignature.values().stream()
        .filter(function -> !Signature.isInternal(function.signature().name()))
        .toList();
  }

  public ScalarFunction scalar(Signature signature) {
    if (bySignature.get(signature) instanceof ScalarFunction function) {
      return function;
    }
    throw SqlError.internal("no scalar function has the signature %s", signature);
  }

  public AggregateFunction aggregate(Signature signature) {
    if (bySignature.get(signature) instanceof AggregateFunction function) {
      return function;
    }
    throw SqlError.internal("no aggregate function has the signature %s", signature);
  }

  public SetFunction set(Signature signature) {
    if (bySignature.get(signature) instanceof SetFunction function) {
      return function;
    }
    throw SqlError.internal("no set-returning function has the signature %s", signature);
  }

  /** Collects what the families declare. */
  public static final class Builder {
    private final Map<Signature, SqlFunction> functions = new LinkedHashMap<>();

    Builder() {}

    /** Starts overloads of a name. Several families may add to one name. */
    public ScalarEntry scalar(String name) {
      return new ScalarEntry(this, name);
    }

    public void add(SqlFunction function) {
      if (functions.putIfAbsent(function.signature(), function) != null) {
        throw SqlError.internal("%s is declared twice", function.signature());
      }
    }

    FunctionRegistry build() {
      return new FunctionRegistry(functions);
    }
  }
}
