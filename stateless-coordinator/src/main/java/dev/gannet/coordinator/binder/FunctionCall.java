package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import dev.gannet.functions.cast.TypeCategory;
import dev.gannet.functions.registry.SetFunction;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.UserFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * A call of a function that a user has defined, with its overload chosen.
 *
 * @param arguments one of the right type for each input
 */
record FunctionCall(
    Scope scope, Expression.Call syntax, UserFunction function, List<Scalar> arguments) {
  /** An overload, and for each argument of the call the input that it is given to. */
  private record Candidate(UserFunction function, List<Integer> places) {
    SqlType typeOf(int argument) {
      return function.inputTypes().get(places.get(argument));
    }
  }

  /** The call, or nothing if no function of a user's takes its arguments. */
  static Optional<FunctionCall> bind(Scope scope, Expression.Call call) {
    List<Candidate> candidates =
        scope.namespace().functions(call.name()).stream()
            .flatMap(function -> arranged(call, function).stream())
            .toList();
    if (candidates.isEmpty()) {
      return Optional.empty();
    }
    List<Operand> operands =
        scope
            .pass()
            .expand(
                () ->
                    new ExpressionBinder(scope)
                        .bindAll(
                            call.arguments().stream()
                                .map(
                                    each ->
                                        each instanceof Expression.Argument named
                                            ? named.value()
                                            : each)
                                .toList()));
    return choose(call, candidates, operands).map(chosen -> of(scope, call, chosen, operands));
  }

  private static Optional<Candidate> arranged(Expression.Call call, UserFunction function) {
    List<UserFunction.Argument> inputs = function.inputs();
    List<String> names = inputs.stream().map(UserFunction.Argument::name).toList();
    List<Integer> places = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      int place =
          argument instanceof Expression.Argument named
              ? names.indexOf(String.valueOf(named.name()))
              : places.size();
      if (place < 0 || place >= inputs.size() || places.contains(place)) {
        return Optional.empty();
      }
      places.add(place);
    }
    boolean complete =
        IntStream.range(0, inputs.size())
            .allMatch(i -> places.contains(i) || inputs.get(i).fallback() != null);
    return complete ? Optional.of(new Candidate(function, places)) : Optional.empty();
  }

  /**
   * The most exact matches win, then the most preferred types; an untyped argument prefers text.
   */
  private static Optional<Candidate> choose(
      Expression.Call call, List<Candidate> candidates, List<Operand> operands) {
    List<Candidate> best =
        candidates.stream()
            .filter(
                each ->
                    count(
                            each,
                            operands,
                            (given, taken) -> Casts.allowed(given, taken, CastContext.IMPLICIT))
                        == operands.size())
            .toList();
    List<BiPredicate<SqlType, SqlType>> merits =
        List.of(
            (given, taken) -> given.oid() == taken.oid(),
            (given, taken) -> given.kind() == TypeKind.UNKNOWN && taken.kind().isText(),
            (given, taken) -> given.oid() != taken.oid() && TypeCategory.isPreferred(taken.kind()));
    for (BiPredicate<SqlType, SqlType> merit : merits) {
      long most = best.stream().mapToLong(each -> count(each, operands, merit)).max().orElse(0);
      best = best.stream().filter(each -> count(each, operands, merit) == most).toList();
    }
    if (best.size() > 1) {
      throw SqlError.of(SqlState.AMBIGUOUS_FUNCTION, "function %s is not unique", call.name())
          .hint(
              "Could not choose a best candidate function. You might need to add explicit type"
                  + " casts.")
          .at(call.position());
    }
    return best.stream().findFirst();
  }

  private static long count(
      Candidate candidate, List<Operand> operands, BiPredicate<SqlType, SqlType> test) {
    return IntStream.range(0, operands.size())
        .filter(i -> test.test(operands.get(i).type(), candidate.typeOf(i)))
        .count();
  }

  private static FunctionCall of(
      Scope scope, Expression.Call call, Candidate chosen, List<Operand> operands) {
    CallBinder.refuseAggregateSyntax(call);
    scope.namespace().pin(call.name(), chosen.function());
    List<Scalar> arguments = new ArrayList<>();
    for (UserFunction.Argument input : chosen.function().inputs()) {
      int given = chosen.places().indexOf(arguments.size());
      if (given >= 0) {
        arguments.add(scope.coercion().to(operands.get(given), input.type()));
      } else {
        StoredSql text = requireNonNull(input.fallback());
        Scope root = Scope.root(scope.pass(), scope.namespace().with(Pins.of(text)));
        arguments.add(
            FunctionBody.fallback(root, Parser.parseExpression(text.text()), input.type()));
      }
    }
    return new FunctionCall(scope, call, chosen.function(), arguments);
  }

  /** The call within an expression. Its arguments began at a mark. */
  Scalar inExpression(int mark) {
    if (!function.returnsSet()) {
      return body().call(arguments);
    }
    return new SetCallBinder(scope)
        .inExpression(asSet(), function.result(), mark, syntax.position());
  }

  /** A call that returns a set, in a form that can run in step with others. */
  SetCallBinder.BoundCall asSet() {
    Scalar rows = body().callAsArray(arguments);
    return new SetCallBinder.BoundCall(
        Signature.of("unnest", TypeKind.ARRAY),
        List.of(rows),
        SetFunction.columnsOf(rows.type().element()));
  }

  /** A call that returns a set, in a form that is optimized as a part of its query. */
  Output asRows(String name) {
    return body().callAsRows(arguments, name, syntax);
  }

  private FunctionBody body() {
    return FunctionBody.of(scope, function, syntax.position());
  }
}
