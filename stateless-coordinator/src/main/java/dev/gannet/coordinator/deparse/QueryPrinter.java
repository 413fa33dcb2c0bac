package dev.gannet.coordinator.deparse;

import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.core.error.SqlError;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Prints a query.
 *
 * @param namesMatter whether something can read its columns by name
 */
record QueryPrinter(Place around, boolean namesMatter, boolean outermost) {
  /** A query's text, and the names of its columns. */
  record Printed(String text, List<String> names) {}

  QueryPrinter(Place around, boolean namesMatter) {
    this(around, namesMatter, false);
  }

  /** {@code wanted} replaces the names of the first columns. */
  Printed query(Query query, List<String> wanted) {
    Place place = around.seeing(new Labels(around.labels()), !outermost);
    query.with().forEach(table -> place.labels().addCommonTable(table.name().text()));
    if (query.body() instanceof QueryBody.Select select) {
      SelectPrinter printer = new SelectPrinter(place, select, wanted);
      String with = with(place.seeing(printer.place().labels(), true), query.with());
      return new Printed(
          with + printer.text(namesMatter) + ending(query, printer.place(), printer::key),
          printer.names());
    }
    Printed body = body(place, query.body(), wanted);
    List<String> written =
        wanted.isEmpty() || query.orderBy().isEmpty()
            ? body.names()
            : body(place, query.body(), List.of()).names();
    Function<Expression, String> key =
        node -> {
          int index = resultColumn(place, node, written);
          return index < 0 ? place.expressions().bare(node) : Integer.toString(index + 1);
        };
    return new Printed(
        with(place, query.with()) + body.text() + ending(query, place, key), body.names());
  }

  /** The index of the result's column that a key denotes by its name or number, or -1. */
  static int resultColumn(Place place, Expression key, List<String> names) {
    if (key instanceof Expression.NumberLiteral number) {
      return Integer.parseInt(number.text()) - 1;
    }
    boolean ofResult =
        key instanceof Expression.ColumnName && place.trace().columns(key.position()).isEmpty();
    return ofResult ? names.indexOf(((Expression.ColumnName) key).name().name()) : -1;
  }

  private static String with(Place place, List<Query.Cte> tables) {
    if (tables.isEmpty()) {
      return "";
    }
    Place inner = place.indented(Place.STEP);
    return (tables.getFirst().recursive() ? " WITH RECURSIVE " : " WITH ")
        + Place.list(tables, table -> commonTable(inner, table))
        + place.line(0);
  }

  private static String commonTable(Place place, Query.Cte table) {
    String columns =
        table.columns().isEmpty()
            ? ""
            : "(" + Place.names(table.columns().stream().map(Name::text).toList()) + ")";
    String materialization =
        switch (table.materialization()) {
          case DEFAULT -> "";
          case ALWAYS -> "MATERIALIZED ";
          case NEVER -> "NOT MATERIALIZED ";
        };
    return Identifiers.quote(table.name().text())
        + columns
        + " AS "
        + materialization
        + "("
        + place.line(0)
        + new QueryPrinter(place, true).query(table.query(), List.of()).text()
        + place.line(0)
        + ")"
        + traversal(place, table);
  }

  private static String traversal(Place place, Query.Cte table) {
    Function<List<Name>, String> names =
        list -> Place.names(list.stream().map(Name::text).toList());
    String text = "";
    Query.Search search = table.search();
    if (search != null) {
      text +=
          " SEARCH %s FIRST BY %s SET %s"
              .formatted(
                  search.depthFirst() ? "DEPTH" : "BREADTH",
                  names.apply(search.columns()),
                  Identifiers.quote(search.into().text()));
    }
    Query.Cycle cycle = table.cycle();
    if (cycle != null) {
      boolean plain = cycle.marked() instanceof Expression.BooleanLiteral marked && marked.value();
      String values =
          plain
              ? ""
              : " TO "
                  + place.expressions().bare(cycle.marked())
                  + " DEFAULT "
                  + place.expressions().bare(cycle.unmarked());
      text +=
          " CYCLE %s SET %s%s USING %s"
              .formatted(
                  names.apply(cycle.columns()),
                  Identifiers.quote(cycle.mark().text()),
                  values,
                  Identifiers.quote(cycle.path().text()));
    }
    return text;
  }

  private Printed body(Place place, QueryBody body, List<String> wanted) {
    return switch (body) {
      case QueryBody.Select _ -> new QueryPrinter(place, namesMatter).query(Query.of(body), wanted);
      case Query query -> {
        Printed inner = new QueryPrinter(place, namesMatter).query(query, wanted);
        yield new Printed("(" + inner.text() + ")", inner.names());
      }
      case QueryBody.ValuesList values -> values(place.indented(Place.STEP), values, wanted);
      case QueryBody.Combination combination -> combination(place, combination, wanted);
      case Change _ -> throw SqlError.internal("a stored query changes rows");
    };
  }

  private static Printed values(Place place, QueryBody.ValuesList values, List<String> wanted) {
    String text =
        " VALUES "
            + Place.list(
                values.rows(),
                row ->
                    row.stream()
                        .map(place.expressions()::bare)
                        .collect(Collectors.joining(",", "(", ")")));
    List<String> own =
        IntStream.rangeClosed(1, values.rows().getFirst().size())
            .mapToObj(i -> "column" + i)
            .toList();
    if (wanted.isEmpty() || wanted.equals(own)) {
      return new Printed(text, own);
    }
    List<String> list =
        IntStream.range(0, own.size())
            .mapToObj(i -> own.get(i) + " AS " + Identifiers.quote(wanted.get(i)))
            .toList();
    return new Printed(
        " SELECT "
            + lines(place, list)
            + place.line(2 - Place.STEP)
            + " FROM ("
            + text.strip()
            + ") \"*VALUES*\"",
        wanted);
  }

  private Printed combination(Place place, QueryBody.Combination combination, List<String> wanted) {
    QueryBody first = combination.operands().getFirst();
    boolean continues =
        first instanceof QueryBody.Combination inner
            && inner.kind() == combination.kind()
            && inner.all() == combination.all();
    boolean grouped = first instanceof QueryBody.Combination && !continues;
    Printed left = body(grouped ? place.indented(Place.STEP) : place, first, wanted);
    StringBuilder text =
        new StringBuilder(grouped ? "(" + place.line(Place.STEP) + left.text() : left.text());
    for (QueryBody operand : combination.operands().subList(1, combination.operands().size())) {
      text.append(place.line(0))
          .append(grouped ? ") " : "")
          .append(combination.kind())
          .append(combination.all() ? " ALL " : " ");
      grouped = false;
      boolean nested = operand instanceof QueryBody.Combination;
      Place inner = nested ? place.indented(Place.STEP) : place;
      String right =
          inner.line(0) + new QueryPrinter(place, false).body(inner, operand, wanted).text();
      text.append(nested ? "(" + right + place.line(0) + ")" : right);
    }
    return new Printed(text.toString(), left.names());
  }

  private static String ending(Query query, Place place, Function<Expression, String> key) {
    Place margin = place.indented(-Math.min(place.indent(), Place.STEP));
    StringBuilder text = new StringBuilder();
    if (!query.orderBy().isEmpty()) {
      text.append(margin.line(1))
          .append(" ORDER BY ")
          .append(CallPrinter.ordering(query.orderBy(), key));
    }
    if (query.offset() != null) {
      text.append(margin.line(0))
          .append(" OFFSET ")
          .append(place.expressions().bare(query.offset()));
    }
    if (query.limit() != null) {
      String count = place.expressions().bare(query.limit());
      String limit =
          query.limit() instanceof Expression.NullLiteral ? " LIMIT ALL" : " LIMIT " + count;
      text.append(margin.line(0))
          .append(query.withTies() ? " FETCH FIRST (" + count + ") ROWS WITH TIES" : limit);
    }
    return text.toString();
  }

  /** The entries of a list, each after the first on a line of its own. */
  static String lines(Place place, List<String> entries) {
    StringBuilder text = new StringBuilder(entries.getFirst());
    for (String entry : entries.subList(1, entries.size())) {
      text.append(',')
          .append(Place.startsLine(entry) ? "" : place.line(4 - Place.STEP))
          .append(entry);
    }
    return text.toString();
  }
}
