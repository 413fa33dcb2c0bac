package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Binds a scalar expression, handing each family of constructs to its own binder. */
final class ExpressionBinder {
  private static final int MAX_BIGINT_CHARACTERS = 20;

  private final Scope scope;

  ExpressionBinder(Scope scope) {
    this.scope = scope;
  }

  Operand bind(Expression expression) {
    scope.pass().enter();
    Scalar value = value(expression);
    scope.pass().leave();
    Operand operand = new Operand(value, expression);
    scope.trace().ifPresent(trace -> trace.typed(operand));
    return operand;
  }

  List<Operand> bindAll(List<Expression> expressions) {
    List<Operand> operands = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      operands.add(bind(expression));
    }
    return operands;
  }

  /** An operand for one more use. The variables of its subqueries must be new, so it is rebound. */
  Operand again(Operand operand) {
    return operand.value() instanceof Variable || operand.value() instanceof Scalar.Constant
        ? operand
        : scope.pass().expand(() -> bind(operand.source()));
  }

  /** Like {@link #again}, for a construct that promises to compute its operand only once. */
  Operand sameAgain(Operand operand) {
    int volatileCalls = scope.pass().volatileCalls();
    Operand again = again(operand);
    if (scope.pass().volatileCalls() > volatileCalls) {
      throw volatileOperand(operand.position());
    }
    return again;
  }

  /** Binds an operand for {@link #sameAgain}. In a select list, a volatile one becomes a column. */
  Operand bindOnce(Expression expression) {
    int volatileCalls = scope.pass().volatileCalls();
    Operand operand = bind(expression);
    if (scope.pass().volatileCalls() == volatileCalls || !scope.clause().allowsSeries()) {
      return operand;
    }
    Variable column = scope.pass().variable("?column?", operand.type());
    scope.level().operands().add(new Relation.Assignment(column, operand.value()));
    return operand.with(
        scope
            .references()
            .use(
                References.Kind.OPERAND, column, scope.level(), column.name(), operand.position()));
  }

  /** Refuses what was bound since a mark if it needs an operand that only the select list has. */
  void refuseVolatileOperands(int mark) {
    Optional<References.Reference> operand =
        scope.references().first(mark, References.Kind.OPERAND, scope.level());
    if (operand.isPresent()) {
      throw volatileOperand(operand.get().position());
    }
  }

  static SqlError volatileOperand(int position) {
    return SqlError.unsupported("comparing a volatile expression repeatedly at this place")
        .hint("Compute it in a subquery.")
        .at(position);
  }

  private Scalar value(Expression expression) {
    return switch (expression) {
      case Expression.NumberLiteral number -> number(number);
      case Expression.StringLiteral string ->
          new Scalar.Constant(Bytes.of(string.value()), SqlType.UNKNOWN);
      case Expression.BooleanLiteral truth -> truth.value() ? Scalar.TRUE : Scalars.FALSE;
      case Expression.NullLiteral _ -> Scalars.nullOf(SqlType.UNKNOWN);
      case Expression.Placeholder(int number, int position) -> placeholder(number, position);
      case Expression.ColumnName column -> new ColumnLookup(scope).column(column.name()).value();
      case Expression.Star star -> new ColumnLookup(scope).whole(star);
      case Expression.Row row -> new RowBinder(scope).constructor(row);
      case Expression.FieldOf field -> new RowBinder(scope).field(field);
      case Expression.ArrayConstructor array -> new ArrayBinder(scope).constructor(array, null);
      case Expression.ArrayQuery query -> new SubqueryBinder(scope).array(query);
      case Expression.Subscripted selection -> new ArrayBinder(scope).subscripted(selection);
      case Expression.QuantifiedArray test -> new ArrayBinder(scope).quantified(test);
      case Expression.Collated collated -> {
        Operand operand = bind(collated.operand());
        Collations.check(collated.collation(), operand.type());
        yield scope.coercion().typed(operand);
      }
      case Expression.Standard standard -> bind(standard.value()).value();
      case Expression.Argument argument ->
          throw SqlError.of(
                  SqlState.UNDEFINED_FUNCTION,
                  "no function of this name takes %s",
                  argument.name() == null
                      ? "VARIADIC arguments"
                      : "a parameter \"" + argument.name() + "\" here")
              .at(argument.position());
      case Expression.DefaultMarker marker ->
          throw SqlError.of(SqlState.SYNTAX_ERROR, "DEFAULT is not allowed in this context")
              .at(marker.position());
      case Expression.TypeCast cast -> cast(cast);
      case Expression.Operation operation -> new PredicateBinder(scope).operation(operation);
      case Expression.Junction junction -> junction(junction);
      case Expression.Negation negation -> Scalars.not(condition("NOT", negation.operand()));
      case Expression.NullTest test -> new PredicateBinder(scope).isNull(test);
      case Expression.TruthTest test -> truthTest(test);
      case Expression.DistinctTest test -> new PredicateBinder(scope).isDistinct(test);
      case Expression.Between between -> new PredicateBinder(scope).between(between);
      case Expression.InList in -> new PredicateBinder(scope).inList(in);
      case Expression.Quantified quantified -> new SubqueryBinder(scope).quantified(quantified);
      case Expression.ScalarQuery query -> new SubqueryBinder(scope).scalar(query);
      case Expression.ExistsQuery query -> new SubqueryBinder(scope).exists(query);
      case Expression.CaseWhen when -> new ChoiceBinder(scope).caseWhen(when);
      case Expression.Choice choice -> new ChoiceBinder(scope).choice(choice);
      case Expression.Call call -> new CallBinder(scope).call(call);
      case Expression.SessionKeyword keyword -> new SessionValues(scope).keyword(keyword);
    };
  }

  /** In the body of a SQL function it is one of that function's arguments. */
  private Scalar placeholder(int number, int position) {
    QueryLevel root = scope.chain().getLast().level();
    if (!root.isFunction()) {
      return scope.pass().parameters().client(number, position);
    } else if (number < 1 || number > root.parameters().size()) {
      throw SqlError.of(SqlState.UNDEFINED_PARAMETER, "there is no parameter $%d", number)
          .at(position);
    }
    return scope
        .references()
        .use(
            References.Kind.COLUMN,
            root.parameters().get(number - 1),
            root,
            "$" + number,
            position);
  }

  Scalar condition(String construct, Expression expression) {
    return scope.coercion().condition(construct, bind(expression));
  }

  /** A whole number is an integer or bigint if it fits; any other number is a numeric. */
  private Scalar number(Expression.NumberLiteral number) {
    String text = number.text();
    if (text.length() <= MAX_BIGINT_CHARACTERS
        && text.chars().noneMatch(c -> c == '.' || c == 'e' || c == 'E')) {
      BigInteger value = new BigInteger(text);
      if (value.bitLength() < Long.SIZE) {
        return new Scalar.Constant(
            value.longValue(), value.bitLength() < Integer.SIZE ? SqlType.INT4 : SqlType.INT8);
      }
    }
    Operand untyped = new Operand(new Scalar.Constant(Bytes.of(text), SqlType.UNKNOWN), number);
    return scope.coercion().to(untyped, SqlType.NUMERIC);
  }

  private Scalar cast(Expression.TypeCast cast) {
    SqlType type = TypeNames.resolve(cast.type(), scope.namespace());
    if (cast.operand() instanceof Expression.ArrayConstructor array
        && type.kind() == TypeKind.ARRAY) {
      Operand made = new Operand(new ArrayBinder(scope).constructor(array, type.base()), array);
      scope.trace().ifPresent(trace -> trace.typed(made));
      return scope.coercion().explicit(made, type, cast.position());
    }
    return scope.coercion().explicit(bind(cast.operand()), type, cast.position());
  }

  private Scalar junction(Expression.Junction junction) {
    List<Scalar> conditions = new ArrayList<>();
    for (Expression operand : junction.operands()) {
      conditions.add(condition(junction.kind().name(), operand));
    }
    return switch (junction.kind()) {
      case AND -> Scalars.and(conditions);
      case OR -> Scalars.or(conditions);
    };
  }

  private Scalar truthTest(Expression.TruthTest test) {
    Scalar value = condition((test.negated() ? "IS NOT " : "IS ") + test.truth(), test.operand());
    return Scalars.notIf(
        test.negated(),
        switch (test.truth()) {
          case TRUE -> Scalars.test(Form.COALESCE, value, Scalars.FALSE);
          case FALSE -> Scalars.test(Form.COALESCE, Scalars.not(value), Scalars.FALSE);
          case UNKNOWN -> Scalars.test(Form.IS_NULL, value);
        });
  }
}
