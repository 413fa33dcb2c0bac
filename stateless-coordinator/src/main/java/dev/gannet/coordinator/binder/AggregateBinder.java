package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.binder.References.Kind;
import dev.gannet.coordinator.binder.References.Reference;
import dev.gannet.coordinator.bound.Relation.Measure;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.registry.AggregateFunction;
import java.util.List;
import java.util.Optional;

/** Turns one aggregate call into a measure of the query level that it belongs to. */
final class AggregateBinder {
  private final Scope scope;
  private final int mark;
  private final int volatileCalls;

  /** Takes the state of the pass from before the call's arguments were bound. */
  AggregateBinder(Scope scope, int mark, int volatileCalls) {
    this.scope = scope;
    this.mark = mark;
    this.volatileCalls = volatileCalls;
  }

  Scalar bind(Expression.Call call, AggregateFunction function, List<Operand> operands) {
    if (operands.isEmpty() && !call.star()) {
      throw SqlError.of(
              SqlState.WRONG_OBJECT_TYPE,
              "%s(*) must be used to call a parameterless aggregate function",
              call.name())
          .at(call.position());
    }
    List<Scalar> arguments = new CallBinder(scope).converted(function, operands);
    if (call.distinct() && !function.keepsArgumentType()) {
      arguments = arguments.stream().map(Scalars::unpadded).toList();
    }
    Scalar filter =
        call.filter() == null
            ? Scalar.TRUE
            : new ExpressionBinder(scope.in(Clause.FILTER)).condition("FILTER", call.filter());
    new ExpressionBinder(scope).refuseVolatileOperands(mark);
    QueryLevel level = owner(call.position());
    SqlType result = SqlType.of(function.result());
    SqlType computed = function.keepsArgumentType() ? arguments.getFirst().type() : result;
    Variable variable = scope.pass().variable(call.name().name(), computed);
    variable =
        register(
            level, new Measure(variable, function.signature(), arguments, call.distinct(), filter));
    scope.references().close(mark, level);
    Variable use =
        scope.references().use(Kind.AGGREGATE, variable, level, variable.name(), call.position());
    return Scalars.cast(use, result);
  }

  /** An aggregate belongs to the innermost query whose columns it reads, or else to its own. */
  private QueryLevel owner(int position) {
    List<Reference> read = scope.references().since(mark);
    Scope owner =
        scope.chain().stream()
            .filter(around -> read.stream().anyMatch(r -> r.level() == around.level()))
            .findFirst()
            .orElse(scope);
    Optional<Reference> nested = References.first(read, Kind.AGGREGATE, owner.level());
    Optional<Reference> series = References.first(read, Kind.SERIES, scope.level());
    if (nested.isPresent()) {
      throw SqlError.of(SqlState.GROUPING_ERROR, "aggregate function calls cannot be nested")
          .at(nested.get().position());
    } else if (series.isPresent()) {
      throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED,
              "aggregate function calls cannot contain set-returning function calls")
          .at(series.get().position());
    } else if (!owner.clause().allowsAggregates()) {
      throw notAllowed(owner.clause(), position);
    }
    return owner.level();
  }

  static SqlError notAllowed(Clause clause, int position) {
    return SqlError.of(
            SqlState.GROUPING_ERROR, "aggregate functions are not allowed in %s", clause.label())
        .at(position);
  }

  /** Adds a measure unless the level already computes the same, and gives its variable. */
  private Variable register(QueryLevel level, Measure measure) {
    if (scope.pass().volatileCalls() == volatileCalls) {
      for (Measure other : level.measures()) {
        if (other.function().equals(measure.function())
            && other.distinct() == measure.distinct()
            && level.equivalence().same(other.arguments(), measure.arguments())
            && level.equivalence().same(other.filter(), measure.filter())) {
          return other.variable();
        }
      }
    }
    level.measures().add(measure);
    return measure.variable();
  }
}
