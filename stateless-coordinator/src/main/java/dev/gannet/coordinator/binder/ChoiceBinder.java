package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/** Binds CASE, COALESCE, NULLIF, GREATEST and LEAST. */
final class ChoiceBinder {
  private final Scope scope;
  private final ExpressionBinder expressions;
  private final Coercion coercion;

  ChoiceBinder(Scope scope) {
    this.scope = scope;
    this.expressions = new ExpressionBinder(scope);
    this.coercion = scope.coercion();
  }

  Scalar caseWhen(Expression.CaseWhen when) {
    int mark = scope.references().mark();
    Operand operand = when.operand() == null ? null : expressions.bindOnce(when.operand());
    List<Scalar> conditions = new ArrayList<>();
    List<Operand> results = new ArrayList<>();
    for (Expression.Branch branch : when.branches()) {
      if (operand == null) {
        conditions.add(expressions.condition("CASE/WHEN", branch.when()));
      } else {
        conditions.add(
            matches(conditions.isEmpty() ? operand : expressions.sameAgain(operand), branch));
      }
      results.add(expressions.bind(branch.then()));
    }
    // PostgreSQL gives ELSE the first say in the result's type.
    results.addFirst(
        expressions.bind(
            when.otherwise() == null
                ? new Expression.NullLiteral(when.position())
                : when.otherwise()));
    refuseSeries("CASE", mark);
    SqlType type = Coercion.commonType("CASE", results);
    List<Scalar> arguments = new ArrayList<>();
    for (int i = 0; i < conditions.size(); i++) {
      arguments.add(conditions.get(i));
      arguments.add(coercion.to(results.get(i + 1), type));
    }
    arguments.add(coercion.to(results.getFirst(), type));
    return new Scalar.Apply(Form.CASE, arguments, type);
  }

  private Scalar matches(Operand operand, Expression.Branch branch) {
    return new Comparisons(coercion)
        .compare(
            Comparison.EQ,
            operand.with(coercion.typed(operand)),
            expressions.bind(branch.when()),
            branch.position());
  }

  Scalar choice(Expression.Choice choice) {
    List<Expression> arguments = choice.arguments();
    return switch (choice.kind()) {
      case NULLIF ->
          nullIf(
              expressions.bindOnce(arguments.getFirst()),
              expressions.bind(arguments.getLast()),
              choice.position());
      case GREATEST -> ofCommonType(Form.GREATEST, arguments);
      case LEAST -> ofCommonType(Form.LEAST, arguments);
      case COALESCE -> ofCommonType(Form.COALESCE, arguments);
    };
  }

  private Scalar ofCommonType(Form form, List<Expression> alternatives) {
    int mark = scope.references().mark();
    List<Operand> operands = expressions.bindAll(alternatives);
    if (form == Form.COALESCE) {
      refuseSeries("COALESCE", mark);
    }
    SqlType type = Coercion.commonType(form.name(), operands);
    List<Scalar> arguments = operands.stream().map(operand -> coercion.to(operand, type)).toList();
    return arguments.size() == 1 ? arguments.getFirst() : new Scalar.Apply(form, arguments, type);
  }

  /** The result has the type in which the equality operator takes the first argument. */
  private Scalar nullIf(Operand first, Operand second, int position) {
    SqlType type = Comparisons.types(Comparison.EQ, first, second, position).getFirst();
    Scalar equal = new Comparisons(coercion).compare(Comparison.EQ, first, second, position);
    Scalar value = coercion.toUnmodified(expressions.sameAgain(first), type);
    return new Scalar.Apply(Form.NULL_IF, List.of(value, equal), value.type());
  }

  private void refuseSeries(String construct, int mark) {
    scope
        .references()
        .first(mark, References.Kind.SERIES, scope.level())
        .ifPresent(
            series -> {
              throw SetCallBinder.notAllowed(construct, series.position());
            });
  }
}
