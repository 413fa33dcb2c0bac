package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.binder.QueryLevel.SeriesCall;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;

/** Binds {@code generate_series}, the one function that returns a set. */
final class SeriesBinder {
  static final String NAME = "generate_series";

  private final Scope scope;

  SeriesBinder(Scope scope) {
    this.scope = scope;
  }

  static boolean isSeries(Expression.Call call) {
    return call.name().name().equals(NAME);
  }

  /** The start, stop and step. The series has the type of its start. */
  List<Scalar> arguments(Expression.Call call) {
    CallBinder.refuseAggregateSyntax(call);
    List<Operand> operands = new ExpressionBinder(scope).bindAll(call.arguments());
    List<TypeKind> kinds =
        CallBinder.invocation(call, operands)
            .choose(
                PostgresFunctions.overloads(NAME).stream()
                    .filter(overload -> !overload.contains(TypeKind.TIMESTAMPTZ))
                    .toList());
    if (operands.size() == 2) {
      operands.add(scope.bind(new Expression.NumberLiteral("1", call.position())));
    }
    List<Scalar> arguments = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      TypeKind kind = kinds.get(Math.min(i, kinds.size() - 1));
      arguments.add(scope.coercion().to(operands.get(i), SqlType.of(kind)));
    }
    return arguments;
  }

  /** A call in a select list, which multiplies the rows of its query. */
  Scalar inExpression(Expression.Call call) {
    int position = call.position();
    if (!scope.clause().allowsSeries()) {
      throw notAllowed(scope.clause().label(), position);
    }
    int mark = scope.references().mark();
    Variable value = register(arguments(call), mark, position);
    new ExpressionBinder(scope).refuseVolatileOperands(mark);
    return scope.references().use(References.Kind.SERIES, value, scope.level(), NAME, position);
  }

  private Variable register(List<Scalar> arguments, int mark, int position) {
    List<SeriesCall> calls = scope.level().series();
    for (SeriesCall other : calls) {
      if (other.arguments().equals(arguments)) {
        return other.value();
      }
    }
    // One in another's arguments runs first. Calls side by side would have to run in step.
    if (!calls.isEmpty()
        && scope.references().since(mark).stream()
            .noneMatch(read -> read.variable().equals(calls.getLast().value()))) {
      throw SqlError.unsupported("more than one set-returning function in a select list")
          .at(position);
    }
    calls.add(new SeriesCall(arguments, scope.pass().variable(NAME, arguments.getFirst().type())));
    return calls.getLast().value();
  }

  static SqlError notAllowed(String place, int position) {
    return SqlError.of(
            SqlState.FEATURE_NOT_SUPPORTED, "set-returning functions are not allowed in %s", place)
        .at(position);
  }
}
