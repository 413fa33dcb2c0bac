package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.SessionValue;
import dev.gannet.coordinator.calls.SequenceFunctions;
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
    List<Operand> arguments = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      arguments.add(
          arguments.isEmpty() && SequenceFunctions.takesName(name)
              ? relation(argument)
              : scope.bind(argument));
    }
    SessionFunction function =
        requireNonNull(
            overloads.get(CallBinder.invocation(call, arguments).choose(overloads.keySet())));
    return apply(function, arguments);
  }

  Scalar apply(SessionFunction function, List<Operand> arguments) {
    List<Scalar> values = new ArrayList<>();
    values.add(scope.pass().parameters().session(SessionValue.of(SessionValue.Kind.BACKEND_PID)));
    values.add(new Scalar.Constant(Bytes.of(function.key()), SqlType.TEXT));
    for (int i = 0; i < arguments.size(); i++) {
      values.add(
          scope
              .coercion()
              .toUnmodified(arguments.get(i), SqlType.of(function.signature().arguments().get(i))));
    }
    if (function.isVolatile()) {
      scope.pass().callVolatile();
    }
    return new Scalar.Apply(
        function.isVolatile() ? RemoteCalls.VOLATILE : RemoteCalls.STABLE,
        values,
        function.result());
  }

  /** A literal name is resolved here, and so pinned; any other text when the call is made. */
  private Operand relation(Expression argument) {
    Expression bare =
        argument instanceof Expression.TypeCast cast && cast.type().name().name().equals("regclass")
            ? cast.operand()
            : argument;
    if (bare instanceof Expression.StringLiteral(String text, int position)) {
      long oid = scope.namespace().relationIn(text, position).oid();
      return new Operand(new Scalar.Constant(oid, SqlType.of(TypeKind.OID)), argument);
    }
    Operand value = scope.bind(bare);
    return value.kind().isText() || value.isUntyped()
        ? value.with(apply(SequenceFunctions.RELATION_OID, List.of(value)))
        : value;
  }
}
