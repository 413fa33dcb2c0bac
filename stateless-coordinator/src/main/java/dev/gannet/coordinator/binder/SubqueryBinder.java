package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.List;
import java.util.stream.Stream;

/** Binds the queries within expressions. */
final class SubqueryBinder {
  private final Scope scope;

  SubqueryBinder(Scope scope) {
    this.scope = scope;
  }

  Scalar scalar(Expression.ScalarQuery subquery) {
    Output output = query(subquery.query(), subquery.position());
    if (output.columns().size() != 1) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "subquery must return only one column")
          .at(subquery.position());
    }
    scope.level().subqueryNames().put(subquery.position(), output.columns().getFirst().name());
    return new Scalar.Subquery(output.relation());
  }

  Scalar array(Expression.ArrayQuery subquery) {
    int mark = scope.references().mark();
    Relation rows =
        ((Scalar.Subquery)
                scalar(new Expression.ScalarQuery(subquery.query(), subquery.position())))
            .query();
    Scalar.Subquery array = arrayOf(scope, rows);
    scope.references().correlate(array.query(), mark);
    scope
        .level()
        .equivalence()
        .spell(
            array.query(),
            Stream.concat(Stream.of("array"), subquery.query().spelling().stream()).toList());
    return array;
  }

  /** The values of a query's one column in their order. Without rows the array is empty. */
  static Scalar.Subquery arrayOf(Scope scope, Relation rows) {
    Variable column = rows.outputs().getFirst();
    SqlType element = column.type().withoutModifier();
    Variable all = scope.pass().variable("array", element.array());
    Signature collect =
        Signature.of(
            "array_agg", element.kind() == TypeKind.ARRAY ? TypeKind.ARRAY : TypeKind.ANYNONARRAY);
    Relation.Measure measure =
        new Relation.Measure(
            all, collect, List.of(scope.coercion().cast(column, element)), false, Scalar.TRUE);
    Scalar value =
        new Scalar.Apply(
            Form.COALESCE,
            List.of(all, new Scalar.Constant(ArrayValue.EMPTY.toBytes(), all.type())),
            all.type());
    return new Scalar.Subquery(
        Relations.project(
            new Relation.Aggregate(rows, List.of(), List.of(measure)),
            List.of(scope.pass().variable("array", all.type())),
            List.of(value)));
  }

  Scalar exists(Expression.ExistsQuery subquery) {
    return new Scalar.Exists(query(subquery.query(), subquery.position()).relation());
  }

  Scalar quantified(Expression.Quantified quantified) {
    Output output = query(quantified.query(), quantified.position());
    Scalar test = test(quantified.operand(), quantified.symbol(), output, quantified.position());
    if (!quantified.all()) {
      return new Scalar.Any(output.relation(), test);
    }
    return Scalars.not(new Scalar.Any(output.relation(), negated(test)));
  }

  private static Scalar negated(Scalar test) {
    return test instanceof Scalar.Apply(Comparison comparison, List<Scalar> sides, SqlType type)
        ? new Scalar.Apply(comparison.negated(), sides, type)
        : Scalars.not(test);
  }

  /** Compares a row with a query's only row, by making the comparison the query's column. */
  Scalar compareRow(
      Expression.Operation operation, Expression.Row row, Expression.ScalarQuery subquery) {
    int mark = scope.references().mark();
    Output output = query(subquery.query(), subquery.position());
    Scalar test = test(row, operation.symbol(), output, operation.position());
    Variable result = scope.pass().variable("?column?", SqlType.BOOL);
    Relation comparison = Relations.project(output.relation(), List.of(result), List.of(test));
    scope.references().correlate(comparison, mark);
    return new Scalar.Subquery(comparison);
  }

  private Scalar test(Expression operand, String symbol, Output output, int position) {
    PredicateBinder predicates = new PredicateBinder(scope);
    List<Operand> left = predicates.fields(operand);
    List<Operand> right = output.columns().stream().map(Output.Item::operand).toList();
    if (left.size() != right.size()) {
      String amount = left.size() < right.size() ? "many" : "few";
      throw SqlError.of(SqlState.SYNTAX_ERROR, "subquery has too %s columns", amount).at(position);
    }
    return predicates.rows(symbol, left, right, position);
  }

  private Output query(Expression.InnerQuery inner, int position) {
    if (scope.clause() == Clause.EXECUTE) {
      throw SqlError.of(SqlState.FEATURE_NOT_SUPPORTED, "cannot use subquery in EXECUTE parameter")
          .at(position);
    } else if (scope.clause() == Clause.DEFAULT) {
      throw SqlError.of(SqlState.FEATURE_NOT_SUPPORTED, "cannot use subquery in DEFAULT expression")
          .at(position);
    }
    int mark = scope.references().mark();
    Output output = new QueryBinder(scope).query(inner.query());
    scope.references().correlate(output.relation(), mark);
    scope.level().equivalence().spell(output.relation(), inner.spelling());
    return output;
  }
}
