package dev.gannet.executor.rows;

import dev.gannet.core.expression.Expr;
import java.util.List;
import java.util.stream.IntStream;

/** Lists of column positions. */
public final class Columns {
  private Columns() {}

  public static <T> List<T> pick(List<T> byPosition, List<Integer> positions) {
    return positions.stream().map(byPosition::get).toList();
  }

  public static List<Integer> readBy(Expr expression) {
    return expression.columns().stream().boxed().toList();
  }

  public static List<Integer> range(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }
}
