package dev.gannet.coordinator.deparse;

import dev.gannet.coordinator.deparse.Piece.Shape;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Window;
import dev.gannet.core.plan.WindowFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Prints calls, with their orderings and windows. */
record CallPrinter(Place place) {
  Piece call(Expression.Call call) {
    String special =
        call.name().qualifiers().equals(List.of("pg_catalog")) && call.over() == null
            ? standardForm(call)
            : null;
    if (special != null) {
      return new Piece(special, Shape.CALL);
    }
    String name = place.objectAt(call.position()).orElse(Identifiers.quote(call.name().name()));
    String order =
        call.orderBy().isEmpty() ? "" : "ORDER BY " + ordering(call.orderBy(), this::key);
    StringBuilder text = new StringBuilder(name).append(call.distinct() ? "(DISTINCT " : "(");
    text.append(call.star() ? "*" : place.expressions().list(call.arguments()));
    if (!order.isEmpty()) {
      text.append(call.withinGroup() ? ") WITHIN GROUP (" : " ").append(order);
    }
    text.append(')');
    if (call.filter() != null) {
      text.append(" FILTER (WHERE ").append(place.expressions().bare(call.filter())).append(')');
    }
    if (call.over() != null) {
      text.append(" OVER ").append(window(call.over()));
    }
    return new Piece(text.toString(), Shape.CALL);
  }

  /** The spelling with keywords, if the parser turns one into this call. */
  private @Nullable String standardForm(Expression.Call call) {
    List<Expression> arguments = call.arguments();
    IntFunction<String> argument = i -> place.expressions().bare(arguments.get(i));
    IntFunction<String> length = i -> arguments.size() > i ? " FOR " + argument.apply(i) : "";
    String name = call.name().name();
    return switch (name) {
      case "extract" ->
          arguments.getFirst() instanceof Expression.StringLiteral field
                  && field.value().matches("[a-z_]+")
              ? "EXTRACT(" + field.value() + " FROM " + argument.apply(1) + ")"
              : null;
      case "position" -> "POSITION((" + argument.apply(1) + ") IN (" + argument.apply(0) + "))";
      case "substring" ->
          "SUBSTRING(" + argument.apply(0) + " FROM " + argument.apply(1) + length.apply(2) + ")";
      case "overlay" ->
          "OVERLAY("
              + argument.apply(0)
              + " PLACING "
              + argument.apply(1)
              + " FROM "
              + argument.apply(2)
              + length.apply(3)
              + ")";
      case "btrim", "ltrim", "rtrim" ->
          "TRIM("
              + Map.of("btrim", "BOTH", "ltrim", "LEADING", "rtrim", "TRAILING").get(name)
              + (arguments.size() > 1 ? " " + argument.apply(1) : "")
              + " FROM "
              + argument.apply(0)
              + ")";
      case "timezone" ->
          arguments.size() == 2
              ? "("
                  + grouped(arguments.getLast())
                  + " AT TIME ZONE "
                  + grouped(arguments.getFirst())
                  + ")"
              : null;
      case "grouping" -> "GROUPING(" + Place.list(arguments, place.expressions()::bare) + ")";
      default -> null;
    };
  }

  private String grouped(Expression node) {
    return place.operand(
        Literals.isUntyped(node) ? place.expressions().shown(node) : place.expressions().own(node),
        Shape.CALL);
  }

  String window(Window window) {
    List<String> clauses = new ArrayList<>();
    if (window.base() != null) {
      clauses.add(Identifiers.quote(window.base().text()));
      if (!window.copies()) {
        return clauses.getFirst();
      }
    }
    if (!window.partitionBy().isEmpty()) {
      clauses.add("PARTITION BY " + Place.list(window.partitionBy(), this::key));
    }
    if (!window.orderBy().isEmpty()) {
      clauses.add("ORDER BY " + ordering(window.orderBy(), this::key));
    }
    if (window.frame() != null) {
      clauses.add(frame(window.frame()));
    }
    return "(" + String.join(" ", clauses) + ")";
  }

  private String frame(Window.Frame frame) {
    String exclusion =
        frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS
            ? ""
            : " EXCLUDE " + words(frame.exclusion());
    return frame.unit()
        + " BETWEEN "
        + bound(frame.start())
        + " AND "
        + bound(frame.end())
        + exclusion;
  }

  private String bound(Window.Bound bound) {
    return (bound.offset() == null ? "" : place.expressions().bare(bound.offset()) + " ")
        + words(bound.place());
  }

  private static String words(Enum<?> constant) {
    return constant.name().replace('_', ' ');
  }

  /** A key to sort or group by. */
  String key(Expression node) {
    Piece key =
        Literals.isUntyped(node) ? place.expressions().shown(node) : place.expressions().own(node);
    boolean plain = node instanceof Expression.ColumnName || node instanceof Expression.Row;
    return !plain && (place.pretty() || key.shape() == Shape.CALL)
        ? "(" + key.text() + ")"
        : key.text();
  }

  static String ordering(List<Query.SortItem> items, Function<Expression, String> key) {
    return Place.list(
        items,
        item -> key.apply(item.expression()) + direction(item.descending(), item.nullsFirst()));
  }

  static String direction(boolean descending, boolean nullsFirst) {
    return (descending ? " DESC" : "")
        + (nullsFirst == descending ? "" : nullsFirst ? " NULLS FIRST" : " NULLS LAST");
  }
}
