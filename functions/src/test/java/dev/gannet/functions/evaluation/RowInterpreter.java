package dev.gannet.functions.evaluation;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.Values;
import dev.gannet.functions.arithmetic.Numerics;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** The plain meaning of an expression on one row, for the vectorized code to be held against. */
record RowInterpreter(List<Object> row) {
  Object evaluate(Expr expression) {
    return switch (expression) {
      case Expr.Column column -> row.get(column.index());
      case Expr.Literal literal -> literal.value();
      case Expr.Parameter _ -> throw new IllegalArgumentException();
      case Expr.Apply(Form form, List<Expr> arguments, SqlType _) -> form(form, arguments);
      case Expr.Apply apply -> strict(apply, all(apply.arguments()));
    };
  }

  private List<Object> all(List<Expr> expressions) {
    return expressions.stream().map(this::evaluate).toList();
  }

  private Object form(Form form, List<Expr> arguments) {
    return switch (form) {
      case AND -> junction(arguments, 0);
      case OR -> junction(arguments, 1);
      case NOT ->
          evaluate(arguments.getFirst()) instanceof Long value ? (Object) (1 - value) : null;
      case IS_NULL -> truth(evaluate(arguments.getFirst()) == null);
      case NOT_DISTINCT ->
          truth(
              Comparator.nullsFirst(Values::compare)
                      .compare(evaluate(arguments.get(0)), evaluate(arguments.get(1)))
                  == 0);
      case IN ->
          junction(
              arguments.stream()
                  .skip(1)
                  .<Expr>map(
                      item ->
                          new Expr.Apply(
                              Comparison.EQ, List.of(arguments.getFirst(), item), SqlType.BOOL))
                  .toList(),
              1);
      case CASE -> caseOf(arguments);
      case COALESCE ->
          arguments.stream().map(this::evaluate).filter(Objects::nonNull).findFirst().orElse(null);
      case NULL_IF -> {
        List<Object> values = all(arguments);
        yield isTrue(values.get(1)) ? null : values.get(0);
      }
      case GREATEST, LEAST ->
          all(arguments).stream()
              .filter(Objects::nonNull)
              .reduce((a, b) -> Values.compare(b, a) * (form == Form.LEAST ? -1 : 1) > 0 ? b : a)
              .orElse(null);
      case CAST, ASSIGN -> throw new IllegalArgumentException();
    };
  }

  private Object junction(List<Expr> arguments, long decisive) {
    Long result = 1 - decisive;
    for (Expr argument : arguments) {
      Long value = (Long) evaluate(argument);
      if (value == null) {
        result = null;
      } else if (value == decisive) {
        return value;
      }
    }
    return result;
  }

  private Object caseOf(List<Expr> arguments) {
    for (int i = 0; i + 1 < arguments.size(); i += 2) {
      if (isTrue(evaluate(arguments.get(i)))) {
        return evaluate(arguments.get(i + 1));
      }
    }
    return evaluate(arguments.getLast());
  }

  private static Object strict(Expr.Apply apply, List<Object> values) {
    if (values.stream().anyMatch(Objects::isNull)) {
      return null;
    } else if (apply.operator() instanceof Comparison comparison) {
      return truth(comparison.holds(Values.compare(values.get(0), values.get(1))));
    }
    Numeric left = values.size() == 1 ? Numeric.of(0, 0) : numeric(values.getFirst());
    Numeric right = numeric(values.getLast());
    boolean integer = apply.type().kind().isInteger();
    Numeric result =
        switch (((Signature) apply.operator()).name()) {
          case "+" -> Numerics.add(left, right);
          case "-" -> Numerics.subtract(left, right);
          case "*" -> Numerics.multiply(left, right);
          case "%" -> Numerics.modulo(left, right);
          case "/" ->
              Numerics.divide(
                  integer ? Numerics.subtract(left, Numerics.modulo(left, right)) : left, right);
          default -> Numerics.abs(right);
        };
    if (!integer) {
      return result;
    }
    BigInteger whole = result.decimal().toBigIntegerExact();
    if (whole.bitLength() >= Byte.SIZE * apply.type().kind().wireLength()) {
      throw SqlError.of(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "out of range");
    }
    return whole.longValueExact();
  }

  private static Numeric numeric(Object value) {
    return value instanceof Long integer ? Numeric.of(integer, 0) : (Numeric) value;
  }

  static boolean isTrue(Object value) {
    return Objects.equals(value, 1L);
  }

  private static Long truth(boolean value) {
    return value ? 1L : 0L;
  }
}
