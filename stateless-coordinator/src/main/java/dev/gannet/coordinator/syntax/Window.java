package dev.gannet.coordinator.syntax;

import dev.gannet.core.plan.WindowFrame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What OVER says, or one definition of a WINDOW clause.
 *
 * @param base the window that it names
 * @param copies whether that name is in parentheses, where further clauses may follow it
 */
public record Window(
    @Nullable Name base,
    boolean copies,
    List<Expression> partitionBy,
    List<Query.SortItem> orderBy,
    Window.@Nullable Frame frame,
    int position) {
  /** One entry of a WINDOW clause. */
  public record Definition(Name name, Window window) {}

  /** A frame clause. */
  public record Frame(
      WindowFrame.Unit unit, Bound start, Bound end, WindowFrame.Exclusion exclusion) {}

  /** One end of a frame. */
  public record Bound(WindowFrame.Place place, @Nullable Expression offset) {}
}
