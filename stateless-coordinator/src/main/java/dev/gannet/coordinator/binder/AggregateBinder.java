package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.binder.References.Kind;
import dev.gannet.coordinator.binder.References.Reference;
import dev.gannet.coordinator.bound.Relation.Measure;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.registry.AggregateFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns one aggregate call into measures of the query level that it belongs to. */
final class AggregateBinder {
  private static final int MAX_GROUPING_ARGUMENTS = 31;

  private final Scope scope;
  private final int mark;
  private final int volatileCalls;

  /** Must be made before the call's arguments are bound. */
  AggregateBinder(Scope scope) {
    this.scope = scope;
    this.mark = scope.references().mark();
    this.volatileCalls = scope.pass().volatileCalls();
  }

  /** The operands of a call with WITHIN GROUP are its arguments and then its keys. */
  Scalar bind(Expression.Call call, AggregateFunction function, List<Operand> operands) {
    requireStarOrArguments(call);
    checkWithinGroup(call, function);
    List<Scalar> given = new CallBinder(scope).converted(function, operands);
    List<Scalar> arguments = new ArrayList<>(given);
    if (call.distinct()
        && !function.keepsArgumentType()
        && !function.result().isPolymorphic()
        && !function.zoned()) {
      arguments.replaceAll(Scalars::unpadded);
    }
    if (function.zoned()) {
      arguments.add(scope.coercion().zone());
    }
    List<SortKey> order = order(call, function, operands, arguments);
    Variable variable = scope.pass().variable(call.name().name(), computedType(function, given));
    Measure measure =
        new Measure(
            variable,
            function.signature(),
            List.copyOf(arguments),
            call.distinct(),
            order,
            filter(call));
    List<Scalar> direct =
        call.withinGroup() ? given.subList(0, call.arguments().size()) : List.of();
    return Scalars.cast(
        add(call, List.of(measure), direct).getFirst(), resultType(function, given));
  }

  static SqlType resultType(AggregateFunction function, List<Scalar> arguments) {
    return function.resultType(arguments.stream().map(Scalar::type).toList());
  }

  static SqlType computedType(AggregateFunction function, List<Scalar> arguments) {
    return function.keepsArgumentType()
        ? arguments.getFirst().type()
        : resultType(function, arguments);
  }

  static void requireStarOrArguments(Expression.Call call) {
    if (call.arguments().isEmpty() && !call.star() && !call.withinGroup()) {
      throw wrongKind("%s(*) must be used to call a parameterless aggregate function", call);
    }
  }

  static void checkWithinGroup(Expression.Call call, AggregateFunction function) {
    boolean required = function.order() == AggregateFunction.Order.REQUIRED;
    if (required && !call.withinGroup()) {
      throw wrongKind("WITHIN GROUP is required for ordered-set aggregate %s", call);
    } else if (!required && call.withinGroup()) {
      throw wrongKind("%s is not an ordered-set aggregate, so it cannot have WITHIN GROUP", call);
    } else if (required && call.orderBy().size() != 1) {
      throw SqlError.of(
              SqlState.UNDEFINED_FUNCTION, "function %s takes one ordering column", call.name())
          .at(call.position());
    }
  }

  static SqlError wrongKind(String format, Expression.Call call) {
    return SqlError.of(SqlState.WRONG_OBJECT_TYPE, format, call.name()).at(call.position());
  }

  /** The order of the call's rows. Keys that are not among the arguments are added to them. */
  private List<SortKey> order(
      Expression.Call call,
      AggregateFunction function,
      List<Operand> operands,
      List<Scalar> arguments) {
    List<SortKey> order = new ArrayList<>();
    for (Query.SortItem item : call.orderBy()) {
      int index =
          call.withinGroup()
              ? operands.size() - 1
              : keyIndex(call, item.expression(), operands, arguments);
      order.add(new SortKey(index, item.descending(), item.nullsFirst()));
    }
    if (call.distinct() && function.order() == AggregateFunction.Order.SHOWN) {
      IntStream.range(0, operands.size()).forEach(index -> order.add(SortKey.ascending(index)));
    }
    return List.copyOf(order);
  }

  private int keyIndex(
      Expression.Call call, Expression key, List<Operand> operands, List<Scalar> arguments) {
    Scalar value = scope.coercion().typed(scope.bind(key));
    Equivalence equivalence = scope.level().equivalence();
    for (int i = 0; i < operands.size(); i++) {
      // An argument that is converted to text may sort otherwise than it did.
      boolean sortsAlike =
          call.distinct() || operands.get(i).type().equals(arguments.get(i).type());
      if (equivalence.same(arguments.get(i), value)
          || (sortsAlike && equivalence.same(operands.get(i).value(), value))) {
        return i;
      }
    }
    if (call.distinct()) {
      throw SqlError.of(
              SqlState.INVALID_COLUMN_REFERENCE,
              "in an aggregate with DISTINCT, ORDER BY expressions must appear in argument list")
          .at(key.start());
    }
    arguments.add(Scalars.unpadded(value));
    return arguments.size() - 1;
  }

  Scalar filter(Expression.Call call) {
    return call.filter() == null
        ? Scalar.TRUE
        : new ExpressionBinder(scope.in(Clause.FILTER)).condition("FILTER", call.filter());
  }

  /**
   * Adds a call's measures to the level that it belongs to, and gives their variables.
   *
   * @param direct the arguments that may read only what is the same throughout a group
   */
  List<Variable> add(Expression.Call call, List<Measure> measures, List<Scalar> direct) {
    QueryLevel level = owner(call.position(), "aggregate functions");
    level.directArguments().addAll(direct);
    return measures.stream().map(measure -> use(register(level, measure), level, call)).toList();
  }

  /** {@code GROUPING(a, b)}, which is placed as an aggregate is. */
  Scalar grouping(Expression.Call call) {
    if (call.arguments().size() > MAX_GROUPING_ARGUMENTS) {
      throw SqlError.of(
              SqlState.TOO_MANY_ARGUMENTS,
              "GROUPING must have fewer than %d arguments",
              MAX_GROUPING_ARGUMENTS + 1)
          .at(call.position());
    }
    List<Operand> keys = new ExpressionBinder(scope).bindAll(call.arguments());
    QueryLevel level = owner(call.position(), "grouping operations");
    List<Scalar> values = keys.stream().map(Operand::value).toList();
    for (Grouping.Test test : level.groupingTests()) {
      if (level.equivalence().same(test.keys().stream().map(Operand::value).toList(), values)) {
        return use(test.variable(), level, call);
      }
    }
    level
        .groupingTests()
        .add(new Grouping.Test(scope.pass().variable("grouping", SqlType.INT4), keys));
    return use(level.groupingTests().getLast().variable(), level, call);
  }

  private Variable use(Variable variable, QueryLevel level, Expression.Call call) {
    return scope
        .references()
        .use(Kind.AGGREGATE, variable, level, variable.name(), call.position());
  }

  /** An aggregate belongs to the innermost query whose columns it reads, or else to its own. */
  private QueryLevel owner(int position, String what) {
    new ExpressionBinder(scope).refuseVolatileOperands(mark);
    List<Reference> read = scope.references().since(mark);
    Scope owner =
        scope.chain().stream()
            .filter(around -> !around.level().isFunction())
            .filter(
                around ->
                    read.stream()
                        .anyMatch(r -> r.level() == around.level() && r.kind() != Kind.WORK_TABLE))
            .findFirst()
            .orElse(scope);
    Optional<Reference> nested = References.first(read, Kind.AGGREGATE, owner.level());
    Optional<Reference> series = References.first(read, Kind.SERIES, scope.level());
    Optional<Reference> window = References.first(read, Kind.WINDOW, scope.level());
    if (nested.isPresent()) {
      throw SqlError.of(SqlState.GROUPING_ERROR, "aggregate function calls cannot be nested")
          .at(nested.get().position());
    } else if (series.isPresent()) {
      throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED,
              "aggregate function calls cannot contain set-returning function calls")
          .at(series.get().position());
    } else if (window.isPresent()) {
      throw SqlError.of(
              SqlState.GROUPING_ERROR,
              "aggregate function calls cannot contain window function calls")
          .at(window.get().position());
    } else if (!owner.clause().allowsAggregates()) {
      throw notAllowed(what, owner.clause(), position);
    }
    scope.references().close(mark, owner.level());
    return owner.level();
  }

  static SqlError notAllowed(String what, Clause clause, int position) {
    return SqlError.of(SqlState.GROUPING_ERROR, "%s are not allowed in %s", what, clause.label())
        .at(position);
  }

  /** Adds a measure unless the level already computes the same, and gives its variable. */
  private Variable register(QueryLevel level, Measure measure) {
    if (scope.pass().volatileCalls() == volatileCalls) {
      for (Measure other : level.measures()) {
        if (other.function().equals(measure.function())
            && other.distinct() == measure.distinct()
            && other.order().equals(measure.order())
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
