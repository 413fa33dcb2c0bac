package dev.gannet.coordinator.deparse;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.binder.Trace;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.coordinator.syntax.GroupBy;
import dev.gannet.coordinator.syntax.QueryBody;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints one SELECT, and the keys of the clauses that may refer to its select list. */
final class SelectPrinter {
  /**
   * One column of the result.
   *
   * @param source its expression, unless a star stood for it
   * @param column what it reads, if it is just that
   * @param name what the stored text calls it
   */
  private record Target(
      @Nullable Expression source, Trace.@Nullable Column column, String text, String name) {}

  private final QueryBody.Select select;
  private final Place place;
  private final FromPrinter from;
  private final List<Target> targets = new ArrayList<>();
  private final List<String> names;

  /** {@code wanted} replaces the names of the first columns. */
  SelectPrinter(Place around, QueryBody.Select select, List<String> wanted) {
    this.select = select;
    boolean oneItem =
        select.from().size() == 1 && !(select.from().getFirst() instanceof FromItem.Joined);
    place =
        around
            .seeing(new Labels(around.labels()), around.qualifies() || !oneItem)
            .indented(Place.STEP);
    from = new FromPrinter(place, select.from());
    select.targets().forEach(this::add);
    names =
        Stream.concat(wanted.stream(), targets.stream().skip(wanted.size()).map(Target::name))
            .toList();
  }

  private void add(QueryBody.Target target) {
    Expression node = target.expression();
    List<Trace.Column> read = place.trace().columns(node.position());
    if (node instanceof Expression.Star) {
      read.forEach(
          column ->
              targets.add(
                  new Target(null, column, place.expressions().column(column), column.name())));
      return;
    }
    if (node instanceof Expression.FieldOf all && all.field() == null) {
      for (String field : place.trace().type(all.operand()).fields().names()) {
        Expression one = new Expression.FieldOf(all.operand(), field, all.position());
        targets.add(new Target(one, null, place.expressions().bare(one), field));
      }
      return;
    }
    String text = place.expressions().bare(node);
    boolean plain =
        node instanceof Expression.ColumnName && !text.endsWith(".*") && read.size() == 1;
    String name =
        target.alias() != null ? target.alias() : Trace.nameOf(node, place.labels().subqueries());
    // In a select list, "t.*" would stand for each column rather than for the row.
    targets.add(
        new Target(
            node,
            plain ? read.getFirst() : null,
            text.endsWith(".*") ? text.substring(0, text.length() - 2) : text,
            name));
  }

  Place place() {
    return place;
  }

  List<String> names() {
    return names;
  }

  /** With {@code namesMatter}, even a column that has no name is given that. */
  String text(boolean namesMatter) {
    StringBuilder text = new StringBuilder(" SELECT");
    if (!select.distinctOn().isEmpty()) {
      text.append(" DISTINCT ON (").append(Place.list(select.distinctOn(), this::key)).append(')');
    } else if (select.distinct()) {
      text.append(" DISTINCT");
    }
    List<String> list =
        IntStream.range(0, targets.size())
            .mapToObj(i -> labelled(targets.get(i), names.get(i), namesMatter))
            .toList();
    text.append(list.isEmpty() ? "" : " " + QueryPrinter.lines(place, list)).append(from.clause());
    if (select.where() != null) {
      text.append(clause(1, "WHERE")).append(place.expressions().bare(select.where()));
    }
    if (select.groupBy() != null) {
      text.append(clause(1, "GROUP BY"))
          .append(select.groupBy().distinct() ? "DISTINCT " : "")
          .append(Place.list(select.groupBy().items(), this::group));
    }
    if (select.having() != null) {
      text.append(clause(0, "HAVING")).append(place.expressions().bare(select.having()));
    }
    if (!select.windows().isEmpty()) {
      text.append(clause(1, "WINDOW"))
          .append(
              Place.list(
                  select.windows(),
                  each ->
                      Identifiers.quote(each.name().text())
                          + " AS "
                          + new CallPrinter(place).window(each.window())));
    }
    return text.toString();
  }

  private String labelled(Target target, String name, boolean namesMatter) {
    String implied =
        target.column() != null
            ? place.labels().column(target.column())
            : namesMatter ? "" : "?column?";
    return name.equals(implied) ? target.text() : target.text() + " AS " + Identifiers.quote(name);
  }

  private String clause(int indent, String keyword) {
    return place.line(indent - Place.STEP) + " " + keyword + " ";
  }

  private String group(GroupBy.Item item) {
    return switch (item) {
      case GroupBy.Keys(List<Expression> keys) ->
          keys.size() == 1 ? groupKey(keys.getFirst()) : "(" + Place.list(keys, this::key) + ")";
      case GroupBy.Rollup rollup -> "ROLLUP(" + Place.list(rollup.keys(), this::groupKey) + ")";
      case GroupBy.Cube cube -> "CUBE(" + Place.list(cube.keys(), this::groupKey) + ")";
      case GroupBy.Sets sets -> "GROUPING SETS (" + Place.list(sets.items(), this::set) + ")";
    };
  }

  private String set(GroupBy.Item item) {
    boolean single =
        item instanceof GroupBy.Keys(List<Expression> keys)
            && keys.size() == 1
            && !(keys.getFirst() instanceof Expression.Row);
    return single ? "(" + group(item) + ")" : group(item);
  }

  private String groupKey(Expression node) {
    return node instanceof Expression.Row row
        ? "(" + Place.list(row.fields(), this::key) + ")"
        : key(node);
  }

  /** A key that may be the name or number of a column of the result, which is then spelled out. */
  String key(Expression node) {
    int index = QueryPrinter.resultColumn(place, node, targets.stream().map(Target::name).toList());
    Expression value = index < 0 ? node : targets.get(index).source();
    List<Trace.Column> read =
        value instanceof Expression.ColumnName
            ? place.trace().columns(value.position())
            : List.of();
    Trace.Column column =
        index >= 0 ? targets.get(index).column() : read.size() == 1 ? read.getFirst() : null;
    if (column != null) {
      return place
          .seeing(place.labels(), place.qualifies() || isHidden(column))
          .expressions()
          .column(column);
    }
    Expression bare =
        value instanceof Expression.TypeCast cast ? cast.operand() : requireNonNull(value);
    boolean constant =
        Literals.isUntyped(bare)
            || bare instanceof Expression.NumberLiteral
            || bare instanceof Expression.BooleanLiteral;
    if (constant) {
      String text = place.expressions().bare(requireNonNull(value));
      return text.contains("::") ? text : text + "::" + place.typeName(place.trace().type(value));
    }
    return new CallPrinter(place).key(requireNonNull(value));
  }

  /** Whether a column's bare name would denote another, of the result. */
  private boolean isHidden(Trace.Column column) {
    String name = place.labels().column(column);
    return IntStream.range(0, names.size())
        .anyMatch(i -> names.get(i).equals(name) && !column.equals(targets.get(i).column()));
  }
}
