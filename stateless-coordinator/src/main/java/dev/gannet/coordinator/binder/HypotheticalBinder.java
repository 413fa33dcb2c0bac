package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation.Measure;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.plan.WindowFunction;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Binds {@code rank(x) WITHIN GROUP (ORDER BY y)} and its kin, as counts of the rows that would
 * come before the hypothetical one. They need no sort.
 */
final class HypotheticalBinder {
  private static final Signature COUNT_ROWS = Signature.of("count");
  private static final Signature COUNT_VALUES = Signature.of("count", TypeKind.UNKNOWN);
  private static final Scalar ONE = new Scalar.Constant(1L, SqlType.INT8);

  private final Scope scope;
  private final Expression.Call call;
  private final ExpressionBinder expressions;
  private final AggregateBinder aggregate;
  private final List<Operand> values;
  private final List<Operand> keys;

  HypotheticalBinder(Scope scope, Expression.Call call) {
    this.scope = scope;
    this.call = call;
    expressions = new ExpressionBinder(scope);
    aggregate = new AggregateBinder(scope);
    values = expressions.bindAll(call.arguments());
    keys = expressions.bindAll(call.orderBy().stream().map(Query.SortItem::expression).toList());
  }

  Scalar bind(WindowFunction function) {
    if (values.size() != keys.size()) {
      throw undefined();
    }
    return switch (function) {
      case RANK -> plusOne(add(rows(precedes(false))).getFirst());
      case DENSE_RANK -> plusOne(add(distinctKeys(precedes(false))).getFirst());
      case PERCENT_RANK -> {
        List<Variable> counts = add(rows(precedes(false)), rows(Scalar.TRUE));
        yield ratio(
            counts.getFirst(),
            new Scalar.Apply(Form.GREATEST, List.of(counts.getLast(), ONE), SqlType.INT8));
      }
      case CUME_DIST -> {
        List<Variable> counts = add(rows(precedes(true)), rows(Scalar.TRUE));
        yield ratio(plusOne(counts.getFirst()), plusOne(counts.getLast()));
      }
      case ROW_NUMBER, NTILE, LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> throw undefined();
    };
  }

  private SqlError undefined() {
    return CallBinder.invocation(call, Stream.concat(values.stream(), keys.stream()).toList())
        .undefined();
  }

  private List<Variable> add(Measure... measures) {
    return aggregate.add(call, List.of(measures), values.stream().map(Operand::value).toList());
  }

  private Measure rows(Scalar condition) {
    return count(COUNT_ROWS, List.of(), condition);
  }

  /** The first argument is what is counted, so keys that are NULL count too. */
  private Measure distinctKeys(Scalar condition) {
    Stream<Scalar> all =
        keys.stream()
            .map(key -> Scalars.unpadded(scope.coercion().typed(expressions.sameAgain(key))));
    return count(COUNT_VALUES, Stream.concat(Stream.of(ONE), all).toList(), condition);
  }

  private Measure count(Signature function, List<Scalar> arguments, Scalar condition) {
    Variable variable = scope.pass().variable(call.name().name(), SqlType.INT8);
    return new Measure(
        variable,
        function,
        arguments,
        !arguments.isEmpty(),
        Scalars.and(List.of(aggregate.filter(call), condition)));
  }

  /** Whether a row sorts before the hypothetical one. */
  private Scalar precedes(boolean ifTied) {
    Comparisons comparisons = new Comparisons(scope.coercion());
    List<Scalar> branches = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      Query.SortItem item = call.orderBy().get(i);
      SqlType type = Coercion.commonType("WITHIN GROUP", List.of(keys.get(i), values.get(i)));
      Supplier<Operand> key = again(keys.get(i), type);
      Supplier<Operand> value = again(values.get(i), type);
      branches.add(Scalars.not(comparisons.notDistinct(key.get(), value.get(), call.position())));
      branches.add(
          Scalars.test(
              Form.COALESCE,
              comparisons.compare(
                  item.descending() ? Comparison.GT : Comparison.LT,
                  key.get(),
                  value.get(),
                  call.position()),
              Scalars.test(Form.IS_NULL, (item.nullsFirst() ? key : value).get().value())));
    }
    branches.add(ifTied ? Scalar.TRUE : Scalars.FALSE);
    return new Scalar.Apply(Form.CASE, branches, SqlType.BOOL);
  }

  private Supplier<Operand> again(Operand operand, SqlType type) {
    return () -> operand.with(scope.coercion().to(expressions.sameAgain(operand), type));
  }

  private static Scalar plusOne(Scalar count) {
    return new Scalar.Apply(
        Signature.of("+", TypeKind.INT8, TypeKind.INT8), List.of(count, ONE), SqlType.INT8);
  }

  private static Scalar ratio(Scalar part, Scalar whole) {
    return new Scalar.Apply(
        Signature.of("/", TypeKind.FLOAT8, TypeKind.FLOAT8),
        List.of(Scalars.cast(part, SqlType.FLOAT8), Scalars.cast(whole, SqlType.FLOAT8)),
        SqlType.FLOAT8);
  }
}
