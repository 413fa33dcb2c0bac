package dev.gannet.functions.evaluation;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Operator;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.type.Representation;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.type.Values;
import dev.gannet.functions.datetime.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells from the bounds of some rows that a filter rejects them all. Bounds are in SQL's order, so
 * the upper bound of floats that may include NaN is NaN or unknown.
 */
public final class Pruning {
  /** The bounds of an expression about which nothing is known: it may be NULL, or any value. */
  private static final ColumnBounds UNKNOWN = new ColumnBounds(2, 1, null, null);

  private static final List<Set<TypeKind>> ORDERED_ALIKE =
      List.of(
          Set.of(
              TypeKind.INT2,
              TypeKind.INT4,
              TypeKind.INT8,
              TypeKind.NUMERIC,
              TypeKind.FLOAT4,
              TypeKind.FLOAT8),
          Set.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ));

  private final IntFunction<@Nullable ColumnBounds> columns;

  private Pruning(IntFunction<@Nullable ColumnBounds> columns) {
    this.columns = columns;
  }

  /**
   * False only if the filter is true for none of the rows.
   *
   * @param filter best folded, since only literals count as constants
   * @param columns the bounds of the column at an index, or {@code null} if they are unknown
   */
  public static boolean mayMatch(Expr filter, IntFunction<@Nullable ColumnBounds> columns) {
    return new Pruning(columns).mayBe(filter, true);
  }

  private boolean mayBe(Expr condition, boolean wanted) {
    if (!(condition instanceof Expr.Apply(Operator operator, List<Expr> arguments, SqlType _))) {
      return mayHold(
          Comparison.EQ,
          bounds(condition),
          bounds(wanted ? Expr.Literal.TRUE : Expr.Literal.FALSE));
    } else if (operator instanceof Comparison comparison) {
      return mayHold(
          wanted ? comparison : comparison.negated(),
          bounds(arguments.get(0)),
          bounds(arguments.get(1)));
    } else if (!(operator instanceof Form form)) {
      return true;
    } else {
      return switch (form) {
        case AND, OR -> junctionMayBe(arguments, (form == Form.AND) == wanted, wanted);
        case NOT -> mayBe(arguments.getFirst(), !wanted);
        case IS_NULL -> {
          ColumnBounds value = bounds(arguments.getFirst());
          yield wanted ? value.nulls() > 0 : hasValues(value);
        }
        case IN -> inMayBe(arguments, wanted);
        case NOT_DISTINCT, CASE, COALESCE, NULL_IF, GREATEST, LEAST, CAST, ASSIGN -> true;
      };
    }
  }

  private boolean junctionMayBe(List<Expr> arguments, boolean needsAll, boolean wanted) {
    for (Expr argument : arguments) {
      if (mayBe(argument, wanted) != needsAll) {
        return !needsAll;
      }
    }
    return needsAll;
  }

  private boolean inMayBe(List<Expr> arguments, boolean wanted) {
    ColumnBounds value = bounds(arguments.getFirst());
    Stream<ColumnBounds> items = arguments.stream().skip(1).map(this::bounds);
    return wanted
        ? items.anyMatch(item -> mayHold(Comparison.EQ, value, item))
        : items.allMatch(item -> mayHold(Comparison.NE, value, item));
  }

  private static boolean mayHold(Comparison comparison, ColumnBounds left, ColumnBounds right) {
    if (!hasValues(left) || !hasValues(right)) {
      return false;
    }
    int lowest = order(left.min(), right.max(), -1);
    int highest = order(left.max(), right.min(), 1);
    return Selections.mayHold(comparison, lowest < 0, lowest <= 0 && highest >= 0, highest > 0);
  }

  private static int order(@Nullable Object left, @Nullable Object right, int ifUnknown) {
    return left == null || right == null ? ifUnknown : Values.compare(left, right);
  }

  private static boolean hasValues(ColumnBounds bounds) {
    return bounds.nulls() < bounds.rows();
  }

  private ColumnBounds bounds(Expr expression) {
    return switch (expression) {
      case Expr.Column(int index, SqlType _) ->
          Objects.requireNonNullElse(columns.apply(index), UNKNOWN);
      case Expr.Literal(Object value, SqlType _) ->
          new ColumnBounds(1, value == null ? 1 : 0, value, value);
      case Expr.Apply apply when apply.operator() == Form.CAST -> castBounds(apply);
      case Expr.Apply _, Expr.Parameter _ -> UNKNOWN;
    };
  }

  /** A cast among numbers, or among dates and timestamps, keeps their order, and so bounds. */
  private ColumnBounds castBounds(Expr.Apply cast) {
    Expr argument = cast.arguments().getFirst();
    SqlType from = argument.type();
    SqlType to = cast.type();
    ColumnBounds bounds = bounds(argument);
    if (from.representation() == Representation.BYTES) {
      boolean keepsBytes = from.kind().isText() && !from.holdsPadding() && to.equals(SqlType.TEXT);
      return keepsBytes ? bounds : UNKNOWN;
    }
    // Where clocks change, local times are not in the order of their instants.
    boolean keepsOrder =
        ORDERED_ALIKE.stream()
                .anyMatch(kinds -> kinds.contains(from.kind()) && kinds.contains(to.kind()))
            && (cast.arguments().size() == 1 || Zone.of(cast.arguments()).isFixed());
    return keepsOrder
        ? new ColumnBounds(
            bounds.rows(), bounds.nulls(), convert(bounds.min(), cast), convert(bounds.max(), cast))
        : UNKNOWN;
  }

  private static @Nullable Object convert(@Nullable Object bound, Expr.Apply cast) {
    List<Expr> arguments = new ArrayList<>(cast.arguments());
    arguments.set(0, new Expr.Literal(bound, arguments.getFirst().type()));
    return Folding.fold(new Expr.Apply(Form.CAST, arguments, cast.type()))
            instanceof Expr.Literal literal
        ? literal.value()
        : null;
  }
}
