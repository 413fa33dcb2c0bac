package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Expression.Operation;
import dev.gannet.coordinator.syntax.Expression.Row;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Binds operators and the predicates built on comparison, for single values and for rows. */
final class PredicateBinder {
  private final Scope scope;
  private final ExpressionBinder expressions;
  private final Comparisons comparisons;

  PredicateBinder(Scope scope) {
    this.scope = scope;
    this.expressions = new ExpressionBinder(scope);
    this.comparisons = new Comparisons(scope.coercion());
  }

  Scalar operation(Operation operation) {
    List<Expression> operands = operation.operands();
    if (operands.size() == 2 && operands.getFirst() instanceof Row left) {
      if (operands.getLast() instanceof Row right) {
        return rows(operation.symbol(), fields(left), fields(right), operation.position());
      } else if (operands.getLast() instanceof Expression.ScalarQuery query) {
        return new SubqueryBinder(scope).compareRow(operation, left, query);
      }
    }
    return operator(operation.symbol(), expressions.bindAll(operands), operation.position());
  }

  private Scalar operator(String symbol, List<Operand> operands, int position) {
    Comparison comparison = Comparisons.of(symbol);
    return comparison != null && operands.size() == 2
        ? comparisons.compare(comparison, operands.getFirst(), operands.getLast(), position)
        : new CallBinder(scope).operator(symbol, operands, position);
  }

  /** The fields of a row; any other expression is a row of one. */
  List<Operand> fields(Expression expression) {
    return expression instanceof Row row
        ? new RowBinder(scope).fields(row)
        : List.of(expressions.bind(expression));
  }

  /** Applies an operator that gives a boolean to two rows. */
  Scalar rows(String symbol, List<Operand> left, List<Operand> right, int position) {
    checkLengths(left, right, position);
    if (left.isEmpty()) {
      throw SqlError.of(SqlState.FEATURE_NOT_SUPPORTED, "cannot compare rows of zero length")
          .at(position);
    }
    List<Scalar> tests = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      tests.add(operator(symbol, List.of(left.get(i), right.get(i)), position));
      if (tests.getLast().type().kind() != TypeKind.BOOL) {
        throw SqlError.of(
                SqlState.DATATYPE_MISMATCH,
                "row comparison operator must yield type boolean, not type %s",
                tests.getLast().type())
            .at(position);
      }
    }
    Comparison comparison = Comparisons.of(symbol);
    if (tests.size() == 1) {
      return tests.getFirst();
    } else if (comparison == null) {
      throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED,
              "could not determine interpretation of row comparison operator %s",
              symbol)
          .at(position);
    }
    return switch (comparison) {
      case EQ -> Scalars.and(tests);
      case NE -> Scalars.or(tests);
      case LT, LE -> ordered(Comparison.LT, tests, left, right, position);
      case GT, GE -> ordered(Comparison.GT, tests, left, right, position);
    };
  }

  /** The first pair of fields that is unequal, or has a NULL, decides. */
  private Scalar ordered(
      Comparison strict,
      List<Scalar> tests,
      List<Operand> left,
      List<Operand> right,
      int position) {
    Scalar rest = tests.getLast();
    for (int i = tests.size() - 2; i >= 0; i--) {
      Scalar decides =
          new Scalar.Apply(strict, ((Scalar.Apply) tests.get(i)).arguments(), SqlType.BOOL);
      Operand first = expressions.sameAgain(left.get(i));
      Operand second = expressions.sameAgain(right.get(i));
      Scalar equal = comparisons.compare(Comparison.EQ, first, second, position);
      rest = Scalars.test(Form.OR, decides, Scalars.test(Form.AND, equal, rest));
    }
    return rest;
  }

  private static void checkLengths(List<Operand> left, List<Operand> right, int position) {
    if (left.size() != right.size()) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "unequal number of entries in row expressions")
          .at(position);
    }
  }

  /** A row is null if all of its fields are, and is not null if none is. */
  Scalar isNull(Expression.NullTest test) {
    List<Scalar> tests = new ArrayList<>();
    for (Operand field : fields(test.operand())) {
      // The test says nothing of a parameter's type, which another use of it may yet settle.
      Scalar value =
          field.value() instanceof Scalar.Parameter ? field.value() : scope.coercion().typed(field);
      tests.add(
          field.kind() == TypeKind.ROW && !(test.operand() instanceof Row)
              ? RowBinder.isNull(value, test.negated())
              : Scalars.notIf(test.negated(), Scalars.test(Form.IS_NULL, value)));
    }
    return Scalars.and(tests);
  }

  Scalar isDistinct(Expression.DistinctTest test) {
    boolean rows = test.left() instanceof Row && test.right() instanceof Row;
    List<Operand> left = rows ? fields(test.left()) : List.of(expressions.bind(test.left()));
    List<Operand> right = rows ? fields(test.right()) : List.of(expressions.bind(test.right()));
    checkLengths(left, right, test.position());
    List<Scalar> same = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      same.add(comparisons.notDistinct(left.get(i), right.get(i), test.position()));
    }
    return Scalars.notIf(!test.negated(), Scalars.and(same));
  }

  Scalar between(Expression.Between between) {
    Scalar forwards = within(between, between.low(), between.high());
    if (!between.symmetric()) {
      return forwards;
    }
    Scalar backwards = scope.pass().expand(() -> within(between, between.high(), between.low()));
    return Scalars.test(between.negated() ? Form.AND : Form.OR, forwards, backwards);
  }

  private Scalar within(Expression.Between between, Expression low, Expression high) {
    boolean not = between.negated();
    int position = between.position();
    Operation above = new Operation(not ? "<" : ">=", List.of(between.operand(), low), position);
    Operation below = new Operation(not ? ">" : "<=", List.of(between.operand(), high), position);
    return Scalars.test(
        not ? Form.OR : Form.AND, operation(above), scope.pass().expand(() -> operation(below)));
  }

  Scalar inList(Expression.InList in) {
    List<Scalar> tests =
        in.operand() instanceof Row row && in.values().stream().allMatch(Row.class::isInstance)
            ? rowsIn(row, in)
            : valuesIn(in);
    return in.negated() ? Scalars.and(tests) : Scalars.or(tests);
  }

  private List<Scalar> rowsIn(Row row, Expression.InList in) {
    String symbol = in.negated() ? "<>" : "=";
    List<Operand> left = fields(row);
    List<Scalar> tests = new ArrayList<>();
    for (Expression value : in.values()) {

      List<Operand> fields =
          tests.isEmpty() ? left : left.stream().map(expressions::again).toList();
      tests.add(rows(symbol, fields, fields(value), in.position()));
    }
    return tests;
  }

  /**
   * As in PostgreSQL, the values that read no column of this query are converted to one type
   * together, if there are several and they have one. Each of the others is compared on its own.
   */
  private List<Scalar> valuesIn(Expression.InList in) {
    Operand operand = expressions.bind(in.operand());
    List<Operand> all = new ArrayList<>();
    List<Operand> fixed = new ArrayList<>();
    List<Operand> varying = new ArrayList<>();
    for (Expression expression : in.values()) {
      int mark = scope.references().mark();
      all.add(expressions.bind(expression));
      boolean readsColumn =
          scope.references().first(mark, References.Kind.COLUMN, scope.level()).isPresent();
      (readsColumn ? varying : fixed).add(all.getLast());
    }
    List<Scalar> tests = new ArrayList<>();
    SqlType common =
        Coercion.commonTypeIfAny(Stream.concat(Stream.of(operand), fixed.stream()).toList());
    if (fixed.size() > 1 && common != null) {
      List<Operand> list =
          fixed.stream()
              .map(value -> value.with(scope.coercion().toUnmodified(value, common)))
              .toList();
      tests.add(Scalars.notIf(in.negated(), comparisons.in(operand, list, in.position())));
    }
    Comparison comparison = in.negated() ? Comparison.NE : Comparison.EQ;
    for (Operand value : tests.isEmpty() ? all : varying) {
      Operand left = tests.isEmpty() ? operand : expressions.again(operand);
      tests.add(comparisons.compare(comparison, left, value, in.position()));
    }
    return tests;
  }
}
