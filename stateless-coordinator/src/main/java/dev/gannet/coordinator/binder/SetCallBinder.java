package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.plan.SetCall;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.array.Constructs;
import dev.gannet.functions.registry.SetFunction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Binds calls of set-returning functions. */
final class SetCallBinder {
  /** A call whose overload is chosen. */
  record BoundCall(Signature function, List<Scalar> arguments, List<SetFunction.Column> columns) {}

  /**
   * A call in a select list.
   *
   * @param depth how many calls it waits for, one in the arguments of the next. Those of one depth
   *     run in step
   */
  record Listed(BoundCall call, List<Variable> values, int depth) {}

  private final Scope scope;

  SetCallBinder(Scope scope) {
    this.scope = scope;
  }

  /** A call with arguments that are already bound. */
  BoundCall bind(Expression.Call call, SetFunction function, List<Operand> operands) {
    CallBinder.refuseAggregateSyntax(call);
    List<Scalar> arguments = new ArrayList<>(new CallBinder(scope).converted(function, operands));
    if (function.zoned()) {
      arguments.add(scope.coercion().zone());
    }
    return new BoundCall(
        function.signature(),
        arguments,
        function.columns().apply(arguments.stream().map(Scalar::type).toList()));
  }

  /**
   * A call in a select list, which multiplies the rows of its query. Its arguments began at a mark.
   */
  Scalar inExpression(
      Expression.Call call, SetFunction function, List<Operand> operands, int mark) {
    BoundCall bound = bind(call, function, operands);
    List<SetFunction.Column> columns = bound.columns();
    if (columns.isEmpty()) {
      throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED,
              "could not determine row type for result of %s",
              call.name())
          .at(call.position());
    }
    SqlType type =
        columns.size() == 1
            ? columns.getFirst().type()
            : SqlType.row(
                columns.stream().map(SetFunction.Column::name).toList(),
                columns.stream().map(SetFunction.Column::type).toList());
    boolean elements =
        function.result() == TypeKind.ANYELEMENT && bound.arguments().getFirst().type().isArray();
    return inExpression(
        bound,
        elements ? bound.arguments().getFirst().type().element() : type,
        mark,
        call.position());
  }

  /** The same, for a call whose columns make a value of a type. */
  Scalar inExpression(BoundCall call, SqlType type, int mark, int position) {
    if (!scope.clause().allowsSeries() && scope.clause() != Clause.GROUP_BY) {
      throw notAllowed(scope.clause().label(), position);
    }
    new ExpressionBinder(scope).refuseVolatileOperands(mark);
    List<Scalar> values =
        register(call, mark).values().stream()
            .<Scalar>map(
                value ->
                    scope
                        .references()
                        .use(References.Kind.SERIES, value, scope.level(), value.name(), position))
            .toList();
    return values.size() == 1
            && (type.kind() != TypeKind.ROW || values.getFirst().type().equals(type))
        ? values.getFirst()
        : new Scalar.Apply(Constructs.ROW, values, type);
  }

  /**
   * Takes out of a select list's calls those that some keys read, which run before rows are
   * grouped.
   */
  static List<Listed> removeReadBy(List<Scalar> keys, List<Listed> calls) {
    Set<Scalar> read =
        keys.stream()
            .flatMap(Scalars::leaves)
            .filter(Variable.class::isInstance)
            .collect(Collectors.toCollection(HashSet::new));
    List<Listed> early = new ArrayList<>();
    for (Listed call : List.copyOf(calls).reversed()) {
      if (call.values().stream().anyMatch(read::contains)) {
        call.call().arguments().stream()
            .flatMap(Scalars::leaves)
            .filter(Variable.class::isInstance)
            .forEach(read::add);
        early.addFirst(call);
      }
    }
    calls.removeAll(early);
    return early;
  }

  private Listed register(BoundCall call, int mark) {
    Set<Variable> read =
        scope.references().since(mark).stream()
            .map(References.Reference::variable)
            .collect(Collectors.toSet());
    List<Listed> calls = scope.level().setCalls();
    int depth = 0;
    for (Listed other : calls) {
      if (other.call().function().equals(call.function())
          && scope.level().equivalence().same(other.call().arguments(), call.arguments())) {
        return other;
      } else if (other.values().stream().anyMatch(read::contains)) {
        depth = Math.max(depth, other.depth() + 1);
      }
    }
    List<Variable> values =
        call.columns().stream()
            .map(column -> scope.pass().variable(call.function().name(), column.type()))
            .toList();
    calls.add(new Listed(call, values, depth));
    return calls.getLast();
  }

  /** Adds the columns of a select list's calls, whose arguments are rewritten first. */
  static Relation overRows(Relation input, List<Listed> calls, UnaryOperator<Scalar> rewrite) {
    Relation rows = input;
    for (List<Listed> inStep :
        calls.stream()
            .collect(Collectors.groupingBy(Listed::depth, TreeMap::new, Collectors.toList()))
            .values()) {
      rows =
          generate(
              rows,
              inStep.stream().map(Listed::call).toList(),
              rewrite,
              false,
              inStep.stream().flatMap(call -> call.values().stream()).toList());
    }
    return rows;
  }

  static Relation generate(
      Relation input,
      List<BoundCall> calls,
      UnaryOperator<Scalar> rewrite,
      boolean ordinality,
      List<Variable> values) {
    List<Scalar> operands = new ArrayList<>();
    List<SetCall> planned = new ArrayList<>();
    for (BoundCall call : calls) {
      int first = operands.size();
      call.arguments().forEach(argument -> operands.add(rewrite.apply(argument)));
      planned.add(
          new SetCall(
              call.function(),
              IntStream.range(first, operands.size()).boxed().toList(),
              call.columns().stream().map(SetFunction.Column::type).toList()));
    }
    return new Relation.Generate(input, operands, planned, ordinality, values);
  }

  static SqlError notAllowed(String place, int position) {
    return SqlError.of(
            SqlState.FEATURE_NOT_SUPPORTED, "set-returning functions are not allowed in %s", place)
        .at(position);
  }
}
