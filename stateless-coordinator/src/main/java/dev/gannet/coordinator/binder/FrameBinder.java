package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Window;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.plan.WindowFrame;
import dev.gannet.core.plan.WindowFrame.Place;
import dev.gannet.core.plan.WindowFrame.Unit;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import dev.gannet.functions.cast.TypeCategory;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Binds a window's frame. For RANGE with an offset it also binds the sort key moved by that offset,
 * in a type that is wide enough, so that executors only compare.
 */
final class FrameBinder {
  private final Scope scope;
  private final Window window;
  private final WindowGroup group;
  private int rangeKey = WindowFrame.NONE;

  FrameBinder(Scope scope, Window window, WindowGroup group) {
    this.scope = scope;
    this.window = window;
    this.group = group;
  }

  WindowFrame bind() {
    Window.Frame frame = window.frame();
    if (frame == null) {
      return WindowFrame.DEFAULT;
    } else if (frame.unit() == Unit.GROUPS && window.orderBy().isEmpty()) {
      throw SqlError.of(SqlState.WINDOWING_ERROR, "GROUPS mode requires an ORDER BY clause")
          .at(window.position());
    }
    WindowFrame.Bound start = bound(frame.unit(), frame.start());
    WindowFrame.Bound end = bound(frame.unit(), frame.end());
    return new WindowFrame(frame.unit(), start, end, frame.exclusion(), rangeKey);
  }

  private WindowFrame.Bound bound(Unit unit, Window.Bound bound) {
    Expression offset = bound.offset();
    if (offset == null) {
      return new WindowFrame.Bound(bound.place(), WindowFrame.NONE, WindowFrame.NONE);
    } else if (unit == Unit.RANGE) {
      return range(bound.place(), offset);
    }
    Scalar rows = scope.coercion().argument(unit.name(), offset(unit, offset), SqlType.INT8);
    return new WindowFrame.Bound(bound.place(), group.operand(rows), WindowFrame.NONE);
  }

  private Operand offset(Unit unit, Expression offset) {
    int mark = scope.references().mark();
    Operand value = scope.in(Clause.FRAME).bind(offset);
    Optional<References.Reference> column =
        scope.references().first(mark, References.Kind.COLUMN, scope.level());
    if (column.isPresent()) {
      throw SqlError.of(
              SqlState.INVALID_COLUMN_REFERENCE, "argument of %s must not contain variables", unit)
          .at(column.get().position());
    }
    return value;
  }

  private WindowFrame.Bound range(Place place, Expression offset) {
    if (window.orderBy().size() != 1) {
      throw SqlError.of(
              SqlState.WINDOWING_ERROR,
              "RANGE with offset PRECEDING/FOLLOWING requires exactly one ORDER BY column")
          .at(window.position());
    }
    Query.SortItem item = window.orderBy().getFirst();
    ExpressionBinder keys = new ExpressionBinder(scope.in(Clause.WINDOW));
    Operand given = keys.bind(item.expression());
    Operand size = offset(Unit.RANGE, offset);
    SqlType type = comparedType(given, size);
    SqlType step = TypeCategory.of(type.kind()) == TypeCategory.NUMERIC ? type : SqlType.INTERVAL;
    SqlType written = given.kind().isInteger() ? SqlType.INT8 : step;
    if (!Casts.allowed(size.type(), written, CastContext.IMPLICIT)) {
      throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED,
              "RANGE with offset PRECEDING/FOLLOWING is not supported for column type %s and offset"
                  + " type %s",
              given.kind().displayName(),
              size.kind().displayName())
          .hint("Cast the offset value to an appropriate type.")
          .at(size.position());
    }
    // Each use is bound anew, as the variables of a subquery may be used only once.
    Supplier<Operand> key = () -> given.with(scope.coercion().to(keys.sameAgain(given), type));
    Supplier<Operand> distance =
        () -> size.with(Scalars.cast(scope.coercion().to(keys.sameAgain(size), written), step));
    boolean down = (place == Place.PRECEDING) != item.descending();
    Scalar edge =
        new CallBinder(scope)
            .operator(down ? "-" : "+", List.of(key.get(), distance.get()), size.position());
    if (written.kind() == TypeKind.FLOAT8 || written.kind() == TypeKind.NUMERIC) {
      edge = withInfiniteOffset(edge, key.get().value(), distance.get().value(), down);
    }
    rangeKey = group.operand(key.get().value());
    return new WindowFrame.Bound(place, group.operand(distance.get().value()), group.operand(edge));
  }

  /** An infinite offset reaches every number, even from the other infinity. */
  private static Scalar withInfiniteOffset(Scalar edge, Scalar key, Scalar offset, boolean down) {
    Function<String, Scalar> constant =
        text -> Scalars.cast(new Scalar.Constant(Bytes.of(text), SqlType.TEXT), edge.type());
    Scalar infinite =
        Scalars.and(
            List.of(
                Scalars.test(Comparison.EQ, offset, constant.apply("Infinity")),
                Scalars.test(Comparison.NE, key, constant.apply("NaN"))));
    return Scalars.when(infinite, constant.apply(down ? "-Infinity" : "Infinity"), edge);
  }

  private static SqlType comparedType(Operand key, Operand offset) {
    TypeKind kind = key.kind();
    if (kind.isInteger()) {
      return SqlType.NUMERIC;
    } else if (kind == TypeKind.FLOAT4 || kind == TypeKind.FLOAT8) {
      return SqlType.FLOAT8;
    } else if (kind == TypeKind.DATE) {
      return SqlType.TIMESTAMP;
    } else if (kind == TypeKind.TIME) {
      // Unlike a time, an interval does not wrap around at midnight.
      return SqlType.INTERVAL;
    } else if (Set.of(TypeKind.NUMERIC, TypeKind.INTERVAL, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ)
        .contains(kind)) {
      return key.type().withoutModifier();
    }
    throw SqlError.of(
            SqlState.FEATURE_NOT_SUPPORTED,
            "RANGE with offset PRECEDING/FOLLOWING is not supported for column type %s",
            kind.displayName())
        .at(offset.position());
  }
}
