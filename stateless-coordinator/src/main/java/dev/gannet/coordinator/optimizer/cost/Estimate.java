package dev.gannet.coordinator.optimizer.cost;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.TypeKind;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * What is expected of a relation.
 *
 * @param rows never less than one, so that products keep their meaning
 * @param columns by id
 */
public record Estimate(double rows, Map<Integer, ColumnEstimate> columns) {
  /** Keeps products of many large inputs finite. */
  private static final double MAX_ROWS = 1e30;

  public Estimate {
    rows = Math.clamp(rows, 1, MAX_ROWS);
  }

  /** What is expected of an expression over its columns. */
  public ColumnEstimate of(Expr expression) {
    return switch (expression) {
      case Expr.Column column ->
          columns.containsKey(column.index())
              ? columns.get(column.index())
              : ColumnEstimate.unknown(
                  column.type(), Math.min(rows, ColumnEstimate.DEFAULT_DISTINCT));
      case Expr.Literal literal -> {
        double position = ColumnEstimate.position(literal.value());
        yield ColumnEstimate.unknown(literal.type(), 1).withRange(position, position);
      }
      case Expr.Parameter parameter -> ColumnEstimate.unknown(parameter.type(), 1);
      case Expr.Apply apply -> {
        double distinct = 1;
        double domain = 1;
        for (Expr argument : apply.arguments()) {
          ColumnEstimate each = of(argument);
          distinct = Math.max(distinct, each.distinct());
          domain = Math.max(domain, each.domain());
        }
        double most = apply.type().kind() == TypeKind.BOOL ? 2 : MAX_ROWS;
        yield ColumnEstimate.unknown(apply.type(), 1)
            .withValues(Math.min(distinct, most), Math.min(domain, most));
      }
    };
  }

  /** The bytes of these columns in one row. */
  public double width(BitSet ids) {
    return ids.stream()
        .mapToObj(columns::get)
        .filter(Objects::nonNull)
        .mapToDouble(ColumnEstimate::width)
        .sum();
  }

  /** The ids of its columns. */
  public BitSet ids() {
    BitSet ids = new BitSet();
    columns.keySet().forEach(ids::set);
    return ids;
  }

  /** With a fraction of its rows, picked without regard to any column. */
  Estimate sampled(double fraction) {
    Map<Integer, ColumnEstimate> kept = new HashMap<>(columns);
    kept.replaceAll((_, column) -> column.sampled(rows, fraction));
    return new Estimate(rows * fraction, kept);
  }

  Estimate with(int id, ColumnEstimate column) {
    Map<Integer, ColumnEstimate> changed = new HashMap<>(columns);
    changed.put(id, column);
    return new Estimate(rows, changed);
  }
}
