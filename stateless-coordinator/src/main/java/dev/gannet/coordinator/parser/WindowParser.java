package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Window;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.WindowFrame.Exclusion;
import dev.gannet.core.plan.WindowFrame.Place;
import dev.gannet.core.plan.WindowFrame.Unit;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses what follows OVER, and the definitions of a WINDOW clause. */
final class WindowParser {
  private static final Set<String> UNITS = Set.of("rows", "range", "groups");

  private final Tokens in;
  private final ExpressionParser expressions;

  WindowParser(Tokens in) {
    this.in = in;
    this.expressions = new ExpressionParser(in);
  }

  Window over() {
    int position = in.position();
    return in.at("(")
        ? specification()
        : new Window(in.name(), false, List.of(), List.of(), null, position);
  }

  Window.Definition definition() {
    Name name = in.name();
    in.expect("as");
    return new Window.Definition(name, specification());
  }

  private Window specification() {
    int position = in.position();
    in.expect("(");
    boolean named = in.peek().isName() && !in.at("partition") && !in.peek().isAny(UNITS);
    Name base = named ? in.name() : null;
    List<Expression> partitionBy = List.of();
    if (in.accept("partition")) {
      in.expect("by");
      partitionBy = in.list(expressions::expression);
    }
    List<Query.SortItem> orderBy = new QueryParser(in).orderBy();
    Window.Frame frame = in.peek().isAny(UNITS) ? frame() : null;
    in.expect(")");
    return new Window(base, true, partitionBy, orderBy, frame, position);
  }

  private Window.Frame frame() {
    Unit unit = Unit.valueOf(in.next().upperCase());
    boolean between = in.accept("between");
    int position = in.position();
    Window.Bound start = bound();
    Window.Bound end = new Window.Bound(Place.CURRENT_ROW, null);
    if (between) {
      in.expect("and");
      position = start.place() == Place.UNBOUNDED_FOLLOWING ? position : in.position();
      end = bound();
    }
    String problem = problem(start.place(), end.place(), between);
    if (problem != null) {
      throw SqlError.of(SqlState.WINDOWING_ERROR, "%s", problem).at(position);
    }
    return new Window.Frame(unit, start, end, exclusion());
  }

  private static @Nullable String problem(Place start, Place end, boolean between) {
    if (start == Place.UNBOUNDED_FOLLOWING) {
      return "frame start cannot be UNBOUNDED FOLLOWING";
    } else if (end == Place.UNBOUNDED_PRECEDING) {
      return "frame end cannot be UNBOUNDED PRECEDING";
    } else if (start.compareTo(end) <= 0) {
      return null;
    } else if (!between) {
      return "frame starting from following row cannot end with current row";
    }
    return "frame starting from "
        + (start == Place.CURRENT_ROW ? "current" : "following")
        + " row cannot have preceding rows";
  }

  private Window.Bound bound() {
    if (in.accept("unbounded", "preceding")) {
      return new Window.Bound(Place.UNBOUNDED_PRECEDING, null);
    } else if (in.accept("unbounded", "following")) {
      return new Window.Bound(Place.UNBOUNDED_FOLLOWING, null);
    } else if (in.accept("current", "row")) {
      return new Window.Bound(Place.CURRENT_ROW, null);
    }
    Expression offset = expressions.expression();
    return new Window.Bound(
        Place.valueOf(in.take(in.at("preceding") || in.at("following")).upperCase()), offset);
  }

  private Exclusion exclusion() {
    if (!in.accept("exclude") || in.accept("no", "others")) {
      return Exclusion.NO_OTHERS;
    } else if (in.accept("current", "row")) {
      return Exclusion.CURRENT_ROW;
    }
    return Exclusion.valueOf(in.take(in.at("group") || in.at("ties")).upperCase());
  }
}
