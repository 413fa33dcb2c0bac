package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.SessionValue;
import dev.gannet.coordinator.calls.SessionFunction;
import dev.gannet.coordinator.calls.SessionFunctions;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.session.RemoteCalls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Binds calls of the functions that the coordinator computes. */
final class SessionCallBinder {
  private final Scope scope;

  SessionCallBinder(Scope scope) {
    this.scope = scope;
  }

  /** The call's value, or null if no such function has its name. */
  @Nullable Scalar call(Expression.Call call) {
    String name = call.name().name();
    Map<List<TypeKind>, SessionFunction> overloads = new HashMap<>();
    SessionFunctions.overloads(name)
        .forEach(function -> overloads.put(function.signature().arguments(), function));
    if (overloads.isEmpty() && !RemoteCalls.isNamed(name)) {
      return null;
    }
    List<Operand> arguments = new ExpressionBinder(scope).bindAll(call.arguments());
    SessionFunction function =
        requireNonNull(
            overloads.get(CallBinder.invocation(call, arguments).choose(overloads.keySet())));
    return apply(function, arguments);
  }

  Scalar apply(SessionFunction function, List<Operand> arguments) {
    List<Scalar> values = new ArrayList<>();
    for (Operand argument : arguments) {
      TypeKind kind = function.signature().arguments().get(values.size());
      values.add(
          kind.isReference()
              ? new ReferenceCasts(scope).oid(argument, kind)
              : scope.coercion().toUnmodified(argument, SqlType.of(kind)));
    }
    return applyTo(function, values);
  }

  /** Applies a function to values that have the types in which it takes them. */
  Scalar applyTo(SessionFunction function, List<Scalar> arguments) {
    List<Scalar> values = new ArrayList<>();
    values.add(scope.pass().parameters().session(SessionValue.of(SessionValue.Kind.BACKEND_PID)));
    values.add(new Scalar.Constant(Bytes.of(function.key()), SqlType.TEXT));
    values.addAll(arguments);
    if (function.isVolatile()) {
      scope.pass().callVolatile();
    }
    return new Scalar.Apply(
        function.isVolatile() ? RemoteCalls.VOLATILE : RemoteCalls.STABLE,
        values,
        function.result());
  }
}
