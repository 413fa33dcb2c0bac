package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Window;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.plan.WindowCall;
import dev.gannet.core.plan.WindowFrame;
import dev.gannet.core.plan.WindowFunction;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.registry.AggregateFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Turns a call with OVER into a column of its query level's windows. */
final class WindowBinder {
  /** A function, its arguments as it takes them, and the type that it computes. */
  private record Chosen(
      Signature function, List<Scalar> arguments, SqlType computed, SqlType result) {}

  private final Scope scope;

  WindowBinder(Scope scope) {
    this.scope = scope;
  }

  Scalar bind(Expression.Call call, Window over) {
    int position = call.position();
    int mark = scope.references().mark();
    int volatileCalls = scope.pass().volatileCalls();
    List<Operand> operands = new ExpressionBinder(scope).bindAll(call.arguments());
    Optional<WindowFunction> own = WindowFunction.named(call.name().name());
    Chosen chosen =
        own.isPresent() ? windowFunction(call, own.get(), operands) : aggregate(call, operands);
    refuseModifiers(call, own.isEmpty());
    Scalar filter =
        call.filter() == null
            ? null
            : new ExpressionBinder(scope.in(Clause.FILTER)).condition("FILTER", call.filter());
    checkPlace(mark, position);
    boolean repeatable = scope.pass().volatileCalls() == volatileCalls;

    Window window = scope.level().namedWindows().resolve(over);
    WindowGroup group = group(window);
    ToIntFunction<Scalar> operand = repeatable ? group::operand : group::newOperand;
    WindowCall planned =
        new WindowCall(
            chosen.function(),
            chosen.arguments().stream().map(operand::applyAsInt).toList(),
            filter == null ? WindowFrame.NONE : operand.applyAsInt(filter),
            new FrameBinder(scope, window, group).bind(),
            chosen.computed());
    Variable value = group.add(planned, scope.pass());
    return Scalars.cast(
        scope
            .references()
            .use(References.Kind.WINDOW, value, scope.level(), value.name(), position),
        chosen.result());
  }

  /** Raises the errors of a definition, which no call need use. */
  void check(Window window) {
    new FrameBinder(scope, window, newGroup(window)).bind();
  }

  private WindowGroup group(Window window) {
    WindowGroup fresh = newGroup(window);
    List<WindowGroup> groups = scope.level().windows();
    for (WindowGroup group : groups) {
      if (group.sortsLike(fresh)) {
        return group;
      }
    }
    groups.add(fresh);
    return fresh;
  }

  private WindowGroup newGroup(Window window) {
    Scope inner = scope.in(Clause.WINDOW);
    Function<Expression, Scalar> key = expression -> scope.coercion().typed(inner.bind(expression));
    return new WindowGroup(
        scope.level().equivalence(),
        window.partitionBy().stream().map(key).toList(),
        window.orderBy().stream()
            .map(
                item ->
                    new WindowGroup.Key(
                        key.apply(item.expression()), item.descending(), item.nullsFirst()))
            .toList());
  }

  private void checkPlace(int mark, int position) {
    References references = scope.references();
    Optional<References.Reference> nested =
        references.first(mark, References.Kind.WINDOW, scope.level());
    Optional<References.Reference> set =
        references.first(mark, References.Kind.SERIES, scope.level());
    if (!scope.clause().allowsWindows()) {
      throw notAllowed(scope.clause(), position);
    } else if (nested.isPresent()) {
      throw SqlError.of(SqlState.WINDOWING_ERROR, "window function calls cannot be nested")
          .at(nested.get().position());
    } else if (set.isPresent()) {
      throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED,
              "window function calls cannot contain set-returning function calls")
          .at(set.get().position());
    }
    new ExpressionBinder(scope).refuseVolatileOperands(mark);
  }

  static SqlError notAllowed(Clause clause, int position) {
    return SqlError.of(
            SqlState.WINDOWING_ERROR, "window functions are not allowed in %s", clause.label())
        .at(position);
  }

  private static void refuseModifiers(Expression.Call call, boolean aggregate) {
    String problem = null;
    if (call.withinGroup()) {
      problem = "OVER is not supported for ordered-set aggregate " + call.name();
    } else if (call.distinct()) {
      problem = "DISTINCT is not implemented for window functions";
    } else if (!call.orderBy().isEmpty()) {
      problem = "aggregate ORDER BY is not implemented for window functions";
    } else if (call.filter() != null && !aggregate) {
      problem = "FILTER is not implemented for non-aggregate window functions";
    }
    if (problem != null) {
      throw SqlError.of(SqlState.FEATURE_NOT_SUPPORTED, "%s", problem).at(call.position());
    }
  }

  private Chosen aggregate(Expression.Call call, List<Operand> operands) {
    if (call.withinGroup()) {
      refuseModifiers(call, true);
    }
    CallBinder calls = new CallBinder(scope);
    if (!(CallBinder.choose(call, operands) instanceof AggregateFunction function)) {
      throw SqlError.of(
              SqlState.WRONG_OBJECT_TYPE,
              "OVER specified, but %s is not a window function nor an aggregate function",
              call.name())
          .at(call.position());
    }
    AggregateBinder.requireStarOrArguments(call);
    AggregateBinder.checkWithinGroup(call, function);
    List<Scalar> arguments = new ArrayList<>(calls.converted(function, operands));
    if (function.zoned()) {
      arguments.add(scope.coercion().zone());
    }
    return new Chosen(
        function.signature(),
        arguments,
        AggregateBinder.computedType(function, arguments),
        AggregateBinder.resultType(function, arguments));
  }

  private Chosen windowFunction(
      Expression.Call call, WindowFunction function, List<Operand> operands) {
    int count = operands.size();
    boolean fits =
        switch (function) {
          case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> count == 0;
          case NTILE -> count == 1 && isInteger(operands.getFirst());
          case FIRST_VALUE, LAST_VALUE -> count == 1;
          case NTH_VALUE -> count == 2 && isInteger(operands.get(1));
          case LAG, LEAD ->
              count == 1
                  || ((count == 2 || count == 3)
                      && isInteger(operands.get(1))
                      && Coercion.commonTypeIfAny(valueAndDefault(operands)) != null);
        };
    if (!fits) {
      throw CallBinder.invocation(call, operands).undefined();
    }
    SqlType type =
        switch (function) {
          case ROW_NUMBER, RANK, DENSE_RANK -> SqlType.INT8;
          case PERCENT_RANK, CUME_DIST -> SqlType.FLOAT8;
          case NTILE -> SqlType.INT4;
          case FIRST_VALUE, LAST_VALUE, NTH_VALUE, LAG, LEAD ->
              Coercion.commonType(function.sqlName(), valueAndDefault(operands));
        };
    List<Scalar> arguments = new ArrayList<>();
    for (Operand operand : operands) {
      arguments.add(scope.coercion().to(operand, arguments.size() == 1 ? SqlType.INT4 : type));
    }
    return new Chosen(Signature.of(function.sqlName()), arguments, type, type.withoutModifier());
  }

  private static List<Operand> valueAndDefault(List<Operand> operands) {
    return operands.size() > 2
        ? List.of(operands.getFirst(), operands.getLast())
        : operands.subList(0, 1);
  }

  private static boolean isInteger(Operand operand) {
    return operand.isUntyped()
        || operand.kind() == TypeKind.INT4
        || operand.kind() == TypeKind.INT2;
  }
}
