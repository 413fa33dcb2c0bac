package dev.gannet.coordinator.optimizer.calcite;

import com.google.common.collect.ImmutableBiMap;
import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Apply;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Operator;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.ReturnTypes;

/** Translates expressions to Calcite's and back. Whatever reads no column goes as a parameter. */
final class RexBridge {
  private static final ImmutableBiMap<Operator, SqlOperator> KNOWN_OPERATORS =
      ImmutableBiMap.<Operator, SqlOperator>builder()
          .put(Form.AND, SqlStdOperatorTable.AND)
          .put(Form.OR, SqlStdOperatorTable.OR)
          .put(Form.NOT, SqlStdOperatorTable.NOT)
          .put(Form.IS_NULL, SqlStdOperatorTable.IS_NULL)
          .put(Form.NOT_DISTINCT, SqlStdOperatorTable.IS_NOT_DISTINCT_FROM)
          .put(Comparison.EQ, SqlStdOperatorTable.EQUALS)
          .put(Comparison.NE, SqlStdOperatorTable.NOT_EQUALS)
          .put(Comparison.LT, SqlStdOperatorTable.LESS_THAN)
          .put(Comparison.LE, SqlStdOperatorTable.LESS_THAN_OR_EQUAL)
          .put(Comparison.GT, SqlStdOperatorTable.GREATER_THAN)
          .put(Comparison.GE, SqlStdOperatorTable.GREATER_THAN_OR_EQUAL)
          .buildOrThrow();

  /** A function that Calcite knows nothing about. It tells functions apart by name. */
  private static final class OpaqueFunction extends SqlFunction {
    /** The call with only the arguments that Calcite does not see, which come last. */
    private final Apply template;

    private final boolean strict;

    OpaqueFunction(int id, Apply template, boolean strict) {
      super(
          "f" + id,
          SqlKind.OTHER_FUNCTION,
          ReturnTypes.explicit(Calcite.type(template.type())),
          null,
          null,
          SqlFunctionCategory.USER_DEFINED_FUNCTION);
      this.template = template;
      this.strict = strict;
    }

    @Override
    public Supplier<Strong.Policy> getStrongPolicyInference() {
      return () -> strict ? Strong.Policy.ANY : Strong.Policy.AS_IS;
    }
  }

  private final List<Expr> constants = new ArrayList<>();
  private final Map<Expr, RexNode> parameters = new HashMap<>();
  private final Map<Apply, OpaqueFunction> functions = new HashMap<>();

  RexNode condition(Expr condition, List<Column> fields) {
    return condition.equals(Expr.Literal.TRUE)
        ? Calcite.REX.makeLiteral(true)
        : toRex(condition, fields);
  }

  RexNode toRex(Expr expression, List<Column> fields) {
    if (expression instanceof Column column) {
      return new RexInputRef(position(column, fields), Calcite.type(column.type()));
    }
    if (!(expression instanceof Apply apply) || Exprs.readsNoColumn(apply)) {
      return parameters.computeIfAbsent(expression, this::newParameter);
    }
    List<Expr> arguments = apply.arguments();
    if (apply.operator() == Form.NOT
        && arguments.getFirst() instanceof Apply test
        && test.operator() == Form.IS_NULL) {
      return call(SqlStdOperatorTable.IS_NOT_NULL, apply, test.arguments(), fields);
    }
    SqlOperator known = KNOWN_OPERATORS.get(apply.operator());
    if (known != null) {
      return call(known, apply, arguments, fields);
    }
    // With its constant list hidden, IN is a strict function of one argument.
    boolean hidesList =
        apply.operator() == Form.IN && arguments.stream().skip(1).allMatch(Exprs::readsNoColumn);
    int seen = hidesList ? 1 : arguments.size();
    SqlOperator function =
        functions.computeIfAbsent(
            new Apply(apply.operator(), arguments.subList(seen, arguments.size()), apply.type()),
            template ->
                new OpaqueFunction(
                    functions.size(), template, hidesList || Exprs.isStrict(apply.operator())));
    return call(function, apply, arguments.subList(0, seen), fields);
  }

  static int position(Column column, List<Column> fields) {
    int position = fields.indexOf(column);
    if (position < 0) {
      throw SqlError.internal("plan reads column %d where it is not available", column.index());
    }
    return position;
  }

  private RexNode newParameter(Expr constant) {
    constants.add(constant);
    return new RexDynamicParam(Calcite.type(constant.type()), constants.size() - 1);
  }

  private RexNode call(
      SqlOperator operator, Apply apply, List<Expr> arguments, List<Column> fields) {
    List<RexNode> operands = arguments.stream().map(each -> toRex(each, fields)).toList();
    // Calcite requires that no AND is directly under an AND, and no OR under an OR.
    boolean chains = operator.getKind() == SqlKind.AND || operator.getKind() == SqlKind.OR;
    return Calcite.REX.makeCall(
        Calcite.type(apply.type()),
        operator,
        chains ? RexUtil.flatten(operands, operator) : operands);
  }

  Expr toExpr(RexNode rex, List<Column> fields) {
    return switch (rex) {
      case RexInputRef reference -> fields.get(reference.getIndex());
      case RexDynamicParam parameter -> constants.get(parameter.getIndex());
      case RexLiteral literal when literal.isAlwaysTrue() -> Expr.Literal.TRUE;
      case RexLiteral literal when literal.isAlwaysFalse() -> Expr.Literal.FALSE;
      case RexCall call ->
          apply(
              call.getOperator(),
              call.getOperands().stream().map(each -> toExpr(each, fields)).toList());
      default -> throw SqlError.internal("Calcite made an unknown expression: %s", rex);
    };
  }

  private static Expr apply(SqlOperator operator, List<Expr> arguments) {
    if (operator instanceof OpaqueFunction function) {
      Apply template = function.template;
      return new Apply(
          template.operator(),
          Stream.concat(arguments.stream(), template.arguments().stream()).toList(),
          template.type());
    }
    if (operator.getKind() == SqlKind.IS_NOT_NULL) {
      return Exprs.not(Exprs.isNull(arguments.getFirst()));
    }
    Operator known = KNOWN_OPERATORS.inverse().get(operator);
    if (known == null) {
      throw SqlError.internal("Calcite made an unknown operator: %s", operator);
    }
    return new Apply(known, arguments, SqlType.BOOL);
  }
}
