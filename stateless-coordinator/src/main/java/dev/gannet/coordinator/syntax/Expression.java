package dev.gannet.coordinator.syntax;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scalar expression. Special syntax arrives as the call or operator that it stands for: {@code a
 * LIKE b} is {@code a ~~ b}, and {@code EXTRACT(year FROM d)} is {@code extract('year', d)}.
 */
public sealed interface Expression {
  /** Where errors about this node itself point: for an operator, at the operator. */
  int position();

  /** The first of its tokens, not counting parentheses: where errors about its value point. */
  default int start() {
    Expression first = this;
    int start = position();
    while (first != null) {
      start = Math.min(start, first.position());
      first = leftOperand(first);
    }
    return start;
  }

  /** The operands directly under it, without its queries, and without a call's clauses. */
  default List<Expression> children() {
    return switch (this) {
      case Operation node -> node.operands();
      case Junction node -> node.operands();
      case Row node -> node.fields();
      case Call node -> node.arguments();
      case Choice node -> node.arguments();
      case ArrayConstructor node -> node.elements();
      case Argument node -> List.of(node.value());
      case Standard node -> List.of(node.value());
      case DistinctTest node -> List.of(node.left(), node.right());
      case Between node -> List.of(node.operand(), node.low(), node.high());
      case QuantifiedArray node -> List.of(node.operand(), node.array());
      case InList node -> present(Stream.of(node.operand()), node.values().stream());
      case CaseWhen node ->
          present(
              Stream.of(node.operand(), node.otherwise()),
              node.branches().stream().flatMap(branch -> Stream.of(branch.when(), branch.then())));
      case Subscripted node ->
          present(
              Stream.of(node.operand()),
              node.subscripts().stream().flatMap(each -> Stream.of(each.lower(), each.upper())));
      case Negation _, NullTest _, TruthTest _, Quantified _, TypeCast _, FieldOf _, Collated _ ->
          Stream.ofNullable(leftOperand(this)).toList();
      case NumberLiteral _, StringLiteral _, BooleanLiteral _, NullLiteral _, Placeholder _ ->
          List.of();
      case ColumnName _, Star _, DefaultMarker _, SessionKeyword _ -> List.of();
      case ScalarQuery _, ExistsQuery _, ArrayQuery _ -> List.of();
    };
  }

  private static List<Expression> present(Stream<Expression> first, Stream<Expression> second) {
    return Stream.concat(first, second).filter(Objects::nonNull).toList();
  }

  private static @Nullable Expression leftOperand(Expression expression) {
    return switch (expression) {
      case Operation node -> node.operands().getFirst();
      case Junction node -> node.operands().getFirst();
      case Negation node -> node.operand();
      case NullTest node -> node.operand();
      case TruthTest node -> node.operand();
      case DistinctTest node -> node.left();
      case Between node -> node.operand();
      case InList node -> node.operand();
      case Quantified node -> node.operand();
      case TypeCast node -> node.operand();
      case Subscripted node -> node.operand();
      case FieldOf node -> node.operand();
      case QuantifiedArray node -> node.operand();
      case Collated node -> node.operand();
      case ArrayConstructor _, ArrayQuery _, Argument _, Standard _ -> null;
      case NumberLiteral _, StringLiteral _, BooleanLiteral _, NullLiteral _, Placeholder _ -> null;
      case ColumnName _, Star _, DefaultMarker _, Row _, Call _, Choice _, CaseWhen _ -> null;
      case ScalarQuery _, ExistsQuery _, SessionKeyword _ -> null;
    };
  }

  /** A number in decimal digits, perhaps with a minus sign, a point and an exponent. */
  record NumberLiteral(String text, int position) implements Expression {}

  /** A quoted string, which has no type yet. */
  record StringLiteral(String value, int position) implements Expression {}

  /** TRUE or FALSE. */
  record BooleanLiteral(boolean value, int position) implements Expression {}

  /** NULL. */
  record NullLiteral(int position) implements Expression {}

  /** {@code $1} has the number 1. */
  record Placeholder(int number, int position) implements Expression {}

  /** A column. */
  record ColumnName(QualifiedName name) implements Expression {
    @Override
    public int position() {
      return name.position();
    }
  }

  /** {@code *}, or {@code t.*}. */
  record Star(List<String> qualifiers, int position) implements Expression {}

  /** DEFAULT, as a value to insert. */
  record DefaultMarker(int position) implements Expression {}

  /** {@code ROW(a)} or {@code (a, b)}. */
  record Row(List<Expression> fields, int position) implements Expression {}

  /** A prefix or infix operator. {@code !=} arrives as {@code <>}. */
  record Operation(String symbol, List<Expression> operands, int position) implements Expression {}

  /** A chain of ANDs, or of ORs. */
  record Junction(Junction.Kind kind, List<Expression> operands, int position)
      implements Expression {
    /** The SQL keyword. */
    public enum Kind {
      AND,
      OR
    }
  }

  /** NOT. */
  record Negation(Expression operand, int position) implements Expression {}

  /** IS [NOT] NULL. */
  record NullTest(Expression operand, boolean negated, int position) implements Expression {}

  /** IS [NOT] TRUE, FALSE or UNKNOWN. */
  record TruthTest(Expression operand, Truth truth, boolean negated, int position)
      implements Expression {
    /** The SQL keyword. */
    public enum Truth {
      TRUE,
      FALSE,
      UNKNOWN
    }
  }

  /** IS [NOT] DISTINCT FROM. */
  record DistinctTest(Expression left, Expression right, boolean negated, int position)
      implements Expression {}

  /** [NOT] BETWEEN [SYMMETRIC]. */
  record Between(
      Expression operand,
      Expression low,
      Expression high,
      boolean symmetric,
      boolean negated,
      int position)
      implements Expression {}

  /** [NOT] IN with a list of values. */
  record InList(Expression operand, List<Expression> values, boolean negated, int position)
      implements Expression {}

  /**
   * A query within an expression.
   *
   * @param spelling its tokens, which are equal wherever the same query is written
   */
  record InnerQuery(Query query, List<String> spelling) {}

  /** An operator with ANY or ALL of a query. IN arrives as {@code = ANY}. */
  record Quantified(Expression operand, String symbol, boolean all, InnerQuery query, int position)
      implements Expression {}

  /** A query as a value. */
  record ScalarQuery(InnerQuery query, int position) implements Expression {}

  /** EXISTS. */
  record ExistsQuery(InnerQuery query, int position) implements Expression {}

  /** One WHEN and its THEN. */
  record Branch(Expression when, Expression then, int position) {}

  /** CASE. With an operand, each WHEN holds a value to compare it with. */
  record CaseWhen(
      @Nullable Expression operand,
      List<Branch> branches,
      @Nullable Expression otherwise,
      int position)
      implements Expression {}

  /** A construct that picks one of its arguments. */
  record Choice(Choice.Kind kind, List<Expression> arguments, int position) implements Expression {
    /** The SQL keyword. */
    public enum Kind {
      COALESCE,
      NULLIF,
      GREATEST,
      LEAST
    }
  }

  /** A cast in any spelling, or a literal that is preceded by its type. */
  record TypeCast(Expression operand, TypeName type, int position) implements Expression {}

  /**
   * A function or aggregate call. {@code count(*)} has a star and no argument.
   *
   * @param withinGroup whether its ORDER BY is that of WITHIN GROUP
   */
  record Call(
      QualifiedName name,
      List<Expression> arguments,
      boolean star,
      boolean distinct,
      @Nullable Expression filter,
      List<Query.SortItem> orderBy,
      boolean withinGroup,
      @Nullable Window over)
      implements Expression {
    public Call(
        QualifiedName name,
        List<Expression> arguments,
        boolean star,
        boolean distinct,
        @Nullable Expression filter) {
      this(name, arguments, star, distinct, filter, List.of(), false, null);
    }

    public Call withArguments(List<Expression> others) {
      return new Call(name, others, star, distinct, filter, orderBy, withinGroup, over);
    }

    @Override
    public int position() {
      return name.position();
    }
  }

  /** A function that is spelled as a bare keyword, such as {@code current_date}. */
  record SessionKeyword(String keyword, @Nullable Integer precision, int position)
      implements Expression {}

  /** An argument that is given by name or, with no name, after VARIADIC. */
  record Argument(@Nullable String name, Expression value, int position) implements Expression {}

  /** {@code ARRAY[a, b]}, or the {@code [a, b]} within another. */
  record ArrayConstructor(List<Expression> elements, int position) implements Expression {}

  /** {@code ARRAY(query)}. */
  record ArrayQuery(InnerQuery query, int position) implements Expression {}

  /** {@code [upper]}, or the slice {@code [lower:upper]}, in which either bound may be left out. */
  record Subscript(@Nullable Expression lower, @Nullable Expression upper, boolean slice) {}

  /** A value with all the subscripts that follow it. */
  record Subscripted(Expression operand, List<Subscript> subscripts, int position)
      implements Expression {}

  /** {@code (row).field}, or with no field {@code (row).*}. */
  record FieldOf(Expression operand, @Nullable String field, int position) implements Expression {}

  /** An operator with ANY or ALL of an array. */
  record QuantifiedArray(
      Expression operand, String symbol, boolean all, Expression array, int position)
      implements Expression {}

  /** COLLATE. */
  record Collated(Expression operand, QualifiedName collation, int position)
      implements Expression {}

  /**
   * A construct of SQL/JSON, as the calls and casts that it stands for.
   *
   * @param name what a select list calls it
   * @param text as it was written
   * @param offset the position of that text
   */
  record Standard(String name, String text, int offset, Expression value, int position)
      implements Expression {}
}
