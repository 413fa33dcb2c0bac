package dev.gannet.core.expression;

import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A scalar expression over the columns of a batch. */
public sealed interface Expr {

  SqlType type();

  /** The input column at an index. */
  record Column(int index, SqlType type) implements Expr {}

  /** A value of the class that its type's representation names. */
  record Literal(@Nullable Object value, SqlType type) implements Expr {
    public static final Literal TRUE = new Literal(1L, SqlType.BOOL);
    public static final Literal FALSE = new Literal(0L, SqlType.BOOL);
  }

  /** A value that is fixed for one execution. {@code $1} has index 0. */
  record Parameter(int index, SqlType type) implements Expr {}

  /** An operator applied to arguments. */
  record Apply(Operator operator, List<Expr> arguments, SqlType type) implements Expr {}

  static Expr and(List<Expr> conjuncts) {
    return switch (conjuncts.size()) {
      case 0 -> Literal.TRUE;
      case 1 -> conjuncts.getFirst();
      default -> new Apply(Form.AND, List.copyOf(conjuncts), SqlType.BOOL);
    };
  }

  /** The conditions that must all hold for this one to. */
  default List<Expr> conjuncts() {
    if (this instanceof Apply apply && apply.operator() == Form.AND) {
      return apply.arguments().stream().flatMap(argument -> argument.conjuncts().stream()).toList();
    }
    return equals(Literal.TRUE) ? List.of() : List.of(this);
  }

  /** Replaces each node by what the rule makes of it, arguments first. */
  default Expr rewrite(UnaryOperator<Expr> rule) {
    if (this instanceof Apply(Operator operator, List<Expr> arguments, SqlType type)) {
      List<Expr> rewritten = new ArrayList<>(arguments.size());
      for (Expr argument : arguments) {
        rewritten.add(argument.rewrite(rule));
      }
      return rule.apply(new Apply(operator, rewritten, type));
    }
    return rule.apply(this);
  }

  /** This expression with values in place of its parameters. */
  default Expr bind(List<Literal> parameters) {
    return rewrite(
        node -> node instanceof Parameter parameter ? parameters.get(parameter.index()) : node);
  }

  /** This expression reading column {@code mapping(i)} where it read column {@code i}. */
  default Expr remap(IntUnaryOperator mapping) {
    return rewrite(
        node ->
            node instanceof Column column
                ? new Column(mapping.applyAsInt(column.index()), column.type())
                : node);
  }

  /** The indexes of the columns that it reads. */
  default BitSet columns() {
    BitSet columns = new BitSet();
    if (this instanceof Column column) {
      columns.set(column.index());
    } else if (this instanceof Apply apply) {
      apply.arguments().forEach(argument -> columns.or(argument.columns()));
    }
    return columns;
  }
}
