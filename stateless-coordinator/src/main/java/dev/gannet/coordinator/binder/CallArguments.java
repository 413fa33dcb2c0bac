package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.Parameter;
import dev.gannet.functions.registry.ScalarFunction;
import dev.gannet.functions.registry.SqlFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a call that names arguments, leaves some out, or says VARIADIC, as one that lists them
 * all.
 */
final class CallArguments {
  private CallArguments() {}

  static Expression.Call positional(Expression.Call call) {
    List<SqlFunction> overloads = FunctionRegistry.builtIn().overloads(call.name().name());
    List<Expression> given = call.arguments();
    if (call.name().name().equals("age") && given.size() == 1) {
      return call.withArguments(
          List.of(
              new Expression.SessionKeyword("current_date", null, call.position()),
              given.getFirst()));
    }
    boolean named =
        given.stream()
            .anyMatch(
                argument ->
                    argument instanceof Expression.Argument marked && marked.name() != null);
    boolean listed =
        !named
            && overloads.stream()
                .anyMatch(function -> function.signature().arguments().size() == given.size());
    for (SqlFunction overload : overloads) {
      if (overload instanceof ScalarFunction function) {
        List<Expression> arguments =
            function.gathering()
                ? gathered(call, function)
                : function.variadic()
                    ? spread(given)
                    : listed ? null : arranged(call, function.parameters());
        if (arguments != null) {
          return call.withArguments(arguments);
        }
      }
    }
    return call;
  }

  private static @Nullable List<Expression> gathered(
      Expression.Call call, ScalarFunction function) {
    int fixed = function.signature().arguments().size() - 1;
    List<Expression> given = call.arguments();
    if (given.size() <= fixed) {
      return null;
    }
    List<Expression> arguments = new ArrayList<>(given.subList(0, fixed));
    arguments.add(
        given.get(fixed) instanceof Expression.Argument array
                && array.name() == null
                && given.size() == fixed + 1
            ? array.value()
            : new Expression.ArrayConstructor(given.subList(fixed, given.size()), call.position()));
    return arguments;
  }

  private static @Nullable List<Expression> spread(List<Expression> given) {
    if (given.isEmpty()
        || !(given.getLast() instanceof Expression.Argument last)
        || last.name() != null) {
      return null;
    } else if (last.value() instanceof Expression.ArrayConstructor array) {
      return Stream.concat(given.subList(0, given.size() - 1).stream(), array.elements().stream())
          .toList();
    }
    throw SqlError.unsupported("VARIADIC before other than ARRAY[...]").at(last.position());
  }

  /** The arguments in the order of some parameters, or null if they do not fit those. */
  private static @Nullable List<Expression> arranged(
      Expression.Call call, List<Parameter> parameters) {
    List<Expression> arguments = new ArrayList<>();
    Map<String, Expression> named = new HashMap<>();
    for (Expression argument : call.arguments()) {
      if (argument instanceof Expression.Argument marked && marked.name() != null) {
        if (named.put(marked.name(), marked.value()) != null) {
          throw SqlError.of(
                  SqlState.SYNTAX_ERROR, "argument name \"%s\" used more than once", marked.name())
              .at(marked.position());
        }
      } else if (named.isEmpty()) {
        arguments.add(argument);
      } else {
        throw SqlError.of(SqlState.SYNTAX_ERROR, "positional argument cannot follow named argument")
            .at(argument.start());
      }
    }
    for (int i = arguments.size(); i < parameters.size(); i++) {
      Expression value = named.remove(parameters.get(i).name());
      String omitted = parameters.get(i).omitted();
      if (value != null) {
        arguments.add(value);
      } else if (omitted != null) {
        arguments.add(new Expression.StringLiteral(omitted, call.position()));
      } else {
        return null;
      }
    }
    return named.isEmpty() && arguments.size() == parameters.size() ? arguments : null;
  }
}
