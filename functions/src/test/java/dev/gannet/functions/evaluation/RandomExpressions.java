package dev.gannet.functions.evaluation;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Operator;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.RandomVectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Makes well-typed expressions over two columns of each type. */
final class RandomExpressions {
  static final List<SqlType> TYPES =
      List.of(
          SqlType.BOOL,
          SqlType.INT4,
          SqlType.INT8,
          SqlType.FLOAT8,
          SqlType.NUMERIC,
          SqlType.TEXT,
          SqlType.INTERVAL);
  static final int COLUMNS = 2 * TYPES.size();

  private final Random random;
  private final RandomVectors vectors;
  private final List<Expr> made = new ArrayList<>();

  RandomExpressions(Random random) {
    this.random = random;
    this.vectors = new RandomVectors(random);
  }

  static SqlType typeOf(int column) {
    return TYPES.get(column / 2);
  }

  Expr of(SqlType type, int depth) {
    List<Expr> earlier = made.stream().filter(e -> e.type().equals(type)).toList();
    if (!earlier.isEmpty() && random.nextInt(6) == 0) {
      return vectors.pick(earlier);
    } else if (depth == 0 || random.nextInt(6) == 0) {
      return random.nextInt(3) == 0
          ? literal(type)
          : new Expr.Column(2 * TYPES.indexOf(type) + random.nextInt(2), type);
    }
    Expr expression;
    if (type.equals(SqlType.BOOL) && random.nextInt(5) > 0) {
      expression = predicate(depth - 1);
    } else if ((type.kind().isInteger() || type.equals(SqlType.NUMERIC)) && random.nextBoolean()) {
      expression = arithmetic(type, depth - 1);
    } else {
      expression = choice(type, depth - 1);
    }
    made.add(expression);
    return expression;
  }

  private Expr literal(SqlType type) {
    return new Expr.Literal(vectors.values(type, 1).getFirst(), type);
  }

  private Expr predicate(int depth) {
    SqlType type = vectors.pick(TYPES);
    SqlType bool = SqlType.BOOL;
    return switch (random.nextInt(10)) {
      case 0, 1 -> apply(Form.AND, bool, depth, bool, bool, bool);
      case 2 -> apply(Form.OR, bool, depth, bool, bool, bool);
      case 3 -> apply(Form.NOT, bool, depth, bool);
      case 4 -> apply(Form.IS_NULL, bool, depth, type);
      case 5 -> apply(Form.NOT_DISTINCT, bool, depth, type, type);
      case 6 -> {
        Expr last = random.nextBoolean() ? literal(type) : of(type, depth);
        yield new Expr.Apply(
            Form.IN, List.of(of(type, depth), literal(type), literal(type), last), bool);
      }
      default -> apply(vectors.pick(List.of(Comparison.values())), bool, depth, type, type);
    };
  }

  private Expr arithmetic(SqlType type, int depth) {
    if (random.nextInt(5) == 0) {
      return apply(Signature.of(vectors.pick(List.of("-", "abs")), type.kind()), type, depth, type);
    }
    String name = vectors.pick(List.of("+", "-", "*", "/", "%"));
    return apply(Signature.of(name, type.kind(), type.kind()), type, depth, type, type);
  }

  private Expr choice(SqlType type, int depth) {
    SqlType bool = SqlType.BOOL;
    return switch (random.nextInt(6)) {
      case 0 -> apply(Form.COALESCE, type, depth, type, type, type);
      case 1 -> apply(Form.NULL_IF, type, depth, type, bool);
      case 2 ->
          apply(vectors.pick(List.of(Form.GREATEST, Form.LEAST)), type, depth, type, type, type);
      case 3 ->
          new Expr.Apply(Form.CASE, List.of(of(bool, depth), literal(type), literal(type)), type);
      default -> apply(Form.CASE, type, depth, bool, type, bool, type, type);
    };
  }

  private Expr apply(Operator operator, SqlType result, int depth, SqlType... arguments) {
    return new Expr.Apply(
        operator, Stream.of(arguments).map(type -> of(type, depth)).toList(), result);
  }
}
