package dev.gannet.coordinator.explain;

import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Apply;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.codec.TextCodec;
import java.util.List;

/** Spells expressions as SQL, for reading rather than for parsing. */
final class ExpressionText {
  private ExpressionText() {}

  /**
   * @param columns the name of each input column
   */
  static String of(Expr expression, List<String> columns) {
    return switch (expression) {
      case Expr.Column column -> columns.get(column.index());
      case Expr.Literal literal -> literal(literal);
      case Expr.Parameter parameter -> "$" + (parameter.index() + 1);
      case Apply apply ->
          apply(apply, apply.arguments().stream().map(each -> of(each, columns)).toList());
    };
  }

  private static String literal(Expr.Literal literal) {
    Object value = literal.value();
    if (value == null) {
      return "NULL";
    }
    if (literal.type().kind() == TypeKind.BOOL) {
      return String.valueOf(value.equals(Expr.Literal.TRUE.value()));
    }
    String text = TextCodec.of(literal.type().withoutModifier()).format(value);
    boolean isNumber =
        literal.type().kind().isInteger() || value instanceof Double || value instanceof Numeric;
    return isNumber ? text : Identifiers.literal(text);
  }

  private static String apply(Apply apply, List<String> arguments) {
    return switch (apply.operator()) {
      case Comparison comparison -> infix(comparison.symbol(), arguments);
      case Signature(String name, var _) when Character.isJavaIdentifierStart(name.charAt(0)) ->
          call(name, arguments);
      case Signature(String symbol, var _) ->
          arguments.size() == 1
              ? "(" + symbol + " " + arguments.getFirst() + ")"
              : infix(symbol, arguments);
      case Form form -> form(form, arguments, apply.type());
    };
  }

  private static String form(Form form, List<String> arguments, SqlType type) {
    return switch (form) {
      case AND, OR -> infix(form.name(), arguments);
      case NOT -> "(NOT " + arguments.getFirst() + ")";
      case IS_NULL -> "(" + arguments.getFirst() + " IS NULL)";
      case NOT_DISTINCT -> infix("IS NOT DISTINCT FROM", arguments);
      case IN ->
          "(" + arguments.getFirst() + call(" IN ", arguments.subList(1, arguments.size())) + ")";
      case CASE -> branches(arguments);
      case NULL_IF -> branches(List.of(arguments.get(1), "NULL", arguments.get(0)));
      case COALESCE, GREATEST, LEAST -> call(form.name(), arguments);
      case CAST, ASSIGN -> arguments.getFirst() + "::" + type;
    };
  }

  private static String branches(List<String> arguments) {
    StringBuilder text = new StringBuilder("CASE");
    for (int i = 0; i + 1 < arguments.size(); i += 2) {
      text.append(" WHEN ").append(arguments.get(i)).append(" THEN ").append(arguments.get(i + 1));
    }
    return text + " ELSE " + arguments.getLast() + " END";
  }

  static String infix(String symbol, List<String> operands) {
    return operands.size() == 1
        ? operands.getFirst()
        : "(" + String.join(" " + symbol + " ", operands) + ")";
  }

  static String call(String name, List<String> arguments) {
    return name + "(" + String.join(", ", arguments) + ")";
  }
}
