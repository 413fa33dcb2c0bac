package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.syntax.Expression.Call;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.WindowFunction;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import dev.gannet.functions.registry.AggregateFunction;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.ScalarFunction;
import dev.gannet.functions.registry.SetFunction;
import dev.gannet.functions.registry.SqlFunction;
import dev.gannet.functions.registry.Volatility;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds calls of functions and operators to overloads in the registry. */
final class CallBinder {
  private static final int MAX_ARGUMENTS = 100;

  private final Scope scope;
  private final Coercion coercion;

  CallBinder(Scope scope) {
    this.scope = scope;
    this.coercion = scope.coercion();
  }

  Scalar operator(String symbol, List<Operand> arguments, int position) {
    SqlFunction function =
        choose(symbol, new Invocation(symbol, Operand.types(arguments), true, position));
    return apply((ScalarFunction) function, arguments);
  }

  /**
   * Listing a schema is slow, so under a built-in name a user's function is sought only if none
   * fits.
   */
  Scalar call(Call written) {
    int mark = scope.references().mark();
    Optional<FunctionCall> own =
        isBuiltIn(written) || written.over() != null
            ? Optional.empty()
            : FunctionCall.bind(scope, written);
    return own.isPresent() ? own.get().inExpression(mark) : builtIn(written);
  }

  private boolean isBuiltIn(Call call) {
    String name = call.name().name();
    return scope.namespace().pinned(call.name()).isEmpty()
        && scope.namespace().reachesBuiltIns(call.name())
        && (PostgresFunctions.has(name) || !FunctionRegistry.builtIn().overloads(name).isEmpty());
  }

  private Scalar builtIn(Call written) {
    Call call = CallArguments.positional(written);
    checkReach(call);
    Optional<WindowFunction> windowFunction = WindowFunction.named(call.name().name());
    if (call.over() != null) {
      return new WindowBinder(scope).bind(call, call.over());
    } else if (windowFunction.isPresent() && call.withinGroup()) {
      return new HypotheticalBinder(scope, call).bind(windowFunction.get());
    } else if (windowFunction.isPresent()) {
      throw AggregateBinder.wrongKind("window function %s requires an OVER clause", call);
    } else if (call.name().parts().equals(List.of("pg_catalog", "grouping"))) {
      return new AggregateBinder(scope).grouping(call);
    }
    Scalar special = special(call);
    if (special != null) {
      refuseAggregateSyntax(call);
      return special;
    }
    int mark = scope.references().mark();
    AggregateBinder aggregates = new AggregateBinder(scope);
    List<Operand> arguments = new ExpressionBinder(scope).bindAll(call.arguments());
    if (call.withinGroup()) {
      call.orderBy().forEach(key -> arguments.add(scope.bind(key.expression())));
    }
    SqlFunction chosen;
    try {
      chosen = choose(call, arguments);
    } catch (SqlError e) {
      return FunctionCall.bind(scope, written).orElseThrow(() -> e).inExpression(mark);
    }
    return switch (chosen) {
      case AggregateFunction aggregate -> aggregates.bind(call, aggregate, arguments);
      case SetFunction function ->
          new SetCallBinder(scope).inExpression(call, function, arguments, mark);
      case ScalarFunction function -> {
        refuseAggregateSyntax(call);
        yield apply(function, arguments);
      }
    };
  }

  /** A call in FROM, or null if it is not of a function that returns a set. */
  SetCallBinder.@Nullable BoundCall setCall(Call call) {
    if (!returnsSet(call)) {
      return null;
    }
    checkReach(call);
    List<Operand> arguments = new ExpressionBinder(scope).bindAll(call.arguments());
    return choose(call, arguments) instanceof SetFunction function && call.over() == null
        ? new SetCallBinder(scope).bind(call, function, arguments)
        : null;
  }

  /** Whether a built-in function that returns a set has the call's name. */
  static boolean returnsSet(Call call) {
    return FunctionRegistry.builtIn().overloads(call.name().name()).stream()
        .anyMatch(SetFunction.class::isInstance);
  }

  private void checkReach(Call call) {
    if (call.arguments().size() > MAX_ARGUMENTS) {
      throw SqlError.of(
              SqlState.TOO_MANY_ARGUMENTS,
              "cannot pass more than %d arguments to a function",
              MAX_ARGUMENTS)
          .at(call.position());
    } else if (!scope.namespace().reachesBuiltIns(call.name())) {
      throw invocation(call, new ExpressionBinder(scope).bindAll(call.arguments())).undefined();
    }
  }

  static SqlFunction choose(Call call, List<Operand> arguments) {
    return choose(call.name().name(), invocation(call, arguments));
  }

  /** A session value, or a cast that is written as a call of its type: {@code date(x)}. */
  private @Nullable Scalar special(Call call) {
    if (ReturningBinder.isMergeAction(call)) {
      return ReturningBinder.mergeAction(scope, call.position());
    } else if (call.name().name().equals("pg_typeof") && call.arguments().size() == 1) {
      return new ReferenceCasts(scope).typeOf(scope.bind(call.arguments().getFirst()));
    }
    Optional<TypeKind> type = TypeNames.kind(call.name().name());
    if (type.isEmpty() || call.arguments().size() != 1) {
      Scalar value = new SessionValues(scope).call(call);
      return value != null ? value : new SessionCallBinder(scope).call(call);
    }
    SqlType target = SqlType.of(type.get());
    Operand argument = scope.bind(call.arguments().getFirst());
    if (!Casts.allowed(argument.type(), target, CastContext.EXPLICIT)) {
      throw invocation(call, List.of(argument)).undefined();
    }
    return coercion.to(argument, target);
  }

  static Invocation invocation(Call call, List<Operand> arguments) {
    return new Invocation(call.name().toString(), Operand.types(arguments), false, call.position());
  }

  private static SqlFunction choose(String name, Invocation invocation) {
    Map<List<TypeKind>, SqlFunction> built = new HashMap<>();
    for (SqlFunction function : FunctionRegistry.builtIn().overloads(name)) {
      built.put(taken(function, invocation.arguments().size()), function);
    }
    Set<List<TypeKind>> candidates = new HashSet<>(PostgresFunctions.overloads(name));
    if (built.isEmpty() && (PostgresFunctions.has(name) || TypeNames.isUnbuilt(name))) {
      throw invocation.unsupported();
    }
    candidates.addAll(built.keySet());
    SqlFunction function = built.get(invocation.choose(candidates));
    if (function == null) {
      throw invocation.unsupported();
    }
    return function;
  }

  /** The kinds in which an overload takes so many arguments. */
  private static List<TypeKind> taken(SqlFunction function, int count) {
    List<TypeKind> kinds = new ArrayList<>(function.signature().arguments());
    while (function.variadic() && kinds.size() < count) {
      kinds.add(kinds.getLast());
    }
    return kinds;
  }

  /** Converts arguments to the types that an overload takes. */
  List<Scalar> converted(SqlFunction function, List<Operand> arguments) {
    List<TypeKind> kinds = taken(function, arguments.size());
    List<SqlType> types =
        new Invocation(
                function.signature().name(), Operand.types(arguments), false, SqlError.NO_POSITION)
            .types(kinds);
    List<Scalar> converted = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      converted.add(
          kinds.get(i).isPolymorphic()
              ? coercion.to(arguments.get(i), types.get(i))
              : coercion.toUnmodified(arguments.get(i), types.get(i)));
    }
    return converted;
  }

  private Scalar apply(ScalarFunction function, List<Operand> arguments) {
    if (function.volatility() == Volatility.VOLATILE) {
      scope.pass().callVolatile();
    }
    // A function of bpchar sees the padding that a char(n) is held without.
    List<Scalar> values =
        converted(function, arguments).stream()
            .map(v -> v.type().kind() == TypeKind.BPCHAR ? Scalars.cast(v, SqlType.BPCHAR) : v)
            .collect(Collectors.toCollection(ArrayList::new));
    SqlType result = function.resultType(values.stream().map(Scalar::type).toList());
    if (function.zoned()) {
      values.add(coercion.zone());
    }
    return new Scalar.Apply(function.signature(), List.copyOf(values), result);
  }

  static void refuseAggregateSyntax(Call call) {
    if (call.star() || call.distinct() || call.filter() != null || !call.orderBy().isEmpty()) {
      String clause =
          call.withinGroup() ? "WITHIN GROUP" : call.orderBy().isEmpty() ? "FILTER" : "ORDER BY";
      String what = call.star() ? call.name() + "(*)" : call.distinct() ? "DISTINCT" : clause;
      throw SqlError.of(
              SqlState.WRONG_OBJECT_TYPE,
              "%s specified, but %s is not an aggregate function",
              what,
              call.name())
          .at(call.position());
    }
  }
}
