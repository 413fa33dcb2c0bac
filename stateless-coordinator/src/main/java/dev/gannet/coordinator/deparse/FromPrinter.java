package dev.gannet.coordinator.deparse;

import dev.gannet.coordinator.binder.DefinitionBinder;
import dev.gannet.coordinator.binder.Trace.Source;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.SchemaObject;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints the FROM clause of one query level. */
final class FromPrinter {
  private final Place place;
  private final List<FromItem> items;

  /** The items under a join that matches or hides columns by name. */
  private final Set<Source> matchedByName = new HashSet<>();

  /** Labels the items, which must come before printing any expression of the level. */
  FromPrinter(Place place, List<FromItem> items) {
    this.place = place;
    this.items = items;
    items.forEach(item -> label(item, false));
  }

  private void label(FromItem item, boolean byName) {
    FromItem.Alias alias = alias(item);
    if (item instanceof FromItem.Joined join) {
      boolean matches =
          byName
              || alias != null
              || join.condition() instanceof FromItem.Using
              || join.condition() instanceof FromItem.Natural;
      label(join.left(), matches);
      label(join.right(), matches);
      if (alias == null) {
        return;
      }
    } else if (byName) {
      matchedByName.add(place.trace().source(item));
    }
    place
        .labels()
        .add(
            place.trace().source(item),
            alias != null,
            byName || (alias != null && !alias.columns().isEmpty()));
  }

  private static FromItem.@Nullable Alias alias(FromItem item) {
    return switch (item) {
      case FromItem.Named named -> named.alias();
      case FromItem.Derived derived -> derived.alias();
      case FromItem.FunctionCall function -> function.alias();
      case FromItem.Joined join -> join.alias();
    };
  }

  String clause() {
    return items.isEmpty()
        ? ""
        : place.line(2 - Place.STEP)
            + " FROM "
            + QueryPrinter.lines(place, items.stream().map(this::item).toList());
  }

  private String item(FromItem item) {
    Source source = place.trace().source(item);
    return switch (item) {
      case FromItem.Named named -> named(named, source) + sample(named.sample());
      case FromItem.Derived derived ->
          (derived.lateral() ? "LATERAL (" : "(")
              + new QueryPrinter(place, true).query(derived.query(), List.of()).text()
              + ")"
              + alias(source, derived.alias());
      case FromItem.FunctionCall function -> function(function, source);
      case FromItem.Joined join -> join(join, source);
    };
  }

  private String named(FromItem.Named named, Source source) {
    SchemaObject relation = source.relation();
    String label = place.labels().name(source);
    if (relation == null) {
      return Identifiers.quote(named.name().name())
          + (named.alias() == null && label.equals(named.name().name())
              ? ""
              : alias(source, named.alias()));
    }
    String name =
        place.labels().hasCommonTable(relation.name())
            ? place.namespace().qualified(relation)
            : place.namespace().shortest(relation);
    List<String> columns =
        place.labels().allColumns(source, relation, matchedByName.contains(source));
    if (!columns.equals(relation.columns().stream().map(StoredColumn::name).toList())) {
      return name + " " + Identifiers.quote(label) + "(" + Place.names(columns) + ")";
    }
    return named.alias() == null && label.equals(relation.name())
        ? name
        : name + " " + Identifiers.quote(label);
  }

  private String sample(FromItem.@Nullable Sample sample) {
    if (sample == null) {
      return "";
    }
    return " TABLESAMPLE "
        + sample.method().name()
        + " ("
        + Place.list(sample.arguments(), place.expressions()::bare)
        + ")"
        + (sample.seed() == null
            ? ""
            : " REPEATABLE (" + place.expressions().bare(sample.seed()) + ")");
  }

  private String alias(Source source, FromItem.@Nullable Alias alias) {
    String label = " " + Identifiers.quote(place.labels().name(source));
    return alias == null || alias.columns().isEmpty()
        ? label
        : label + "(" + Place.names(source.columnNames()) + ")";
  }

  private String function(FromItem.FunctionCall item, Source source) {
    String label = " " + Identifiers.quote(place.labels().name(source));
    FromItem.RowsFunction first = item.functions().getFirst();
    if (item.functions().size() == 1
        && !first.columns().isEmpty()
        && !item.ordinality()
        && (item.alias() == null || item.alias().columns().isEmpty())) {
      return call(first.call()) + label + definitions(first);
    }
    String calls =
        item.functions().size() == 1 && first.columns().isEmpty()
            ? call(first.call())
            : "ROWS FROM("
                + Place.list(
                    item.functions(),
                    each ->
                        call(each.call())
                            + (each.columns().isEmpty() ? "" : " AS " + definitions(each)))
                + ")";
    return calls
        + (item.ordinality() ? " WITH ORDINALITY" : "")
        + label
        + "("
        + Place.names(source.columnNames())
        + ")";
  }

  /** Only CAST can spell a cast here. */
  private String call(Expression call) {
    return call instanceof Expression.TypeCast cast
        ? "CAST(" + place.expressions().bare(cast.operand()) + " AS " + typeName(cast.type()) + ")"
        : place.expressions().own(call).text();
  }

  private String definitions(FromItem.RowsFunction function) {
    return "("
        + Place.list(
            function.columns(),
            column -> Identifiers.quote(column.name().text()) + " " + typeName(column.type()))
        + ")";
  }

  private String typeName(TypeName name) {
    return place.typeName(new DefinitionBinder(place.namespace()).type(name));
  }

  private String join(FromItem.Joined join, Source source) {
    String condition =
        switch (join.condition()) {
          case FromItem.Cross _ -> "";
          case FromItem.On on ->
              place.pretty()
                  ? " ON " + place.expressions().bare(on.condition())
                  : " ON (" + place.expressions().bare(on.condition()) + ")";
          case FromItem.Using using -> using(using.columns().stream().map(Name::text).toList());
          case FromItem.Natural _ ->
              using(
                  place.trace().source(join.left()).columnNames().stream()
                      .filter(place.trace().source(join.right()).columnNames()::contains)
                      .toList());
        };
    boolean inner = join.kind() == FromItem.Joined.Kind.INNER;
    String keyword = (!inner ? " " + join.kind() : condition.isEmpty() ? " CROSS" : "") + " JOIN ";
    boolean groupsRight =
        place.pretty() && join.right() instanceof FromItem.Joined right && right.alias() == null;
    String text =
        item(join.left())
            + place.line(4 - Place.STEP)
            + keyword
            + (groupsRight ? "(" + item(join.right()) + ")" : item(join.right()))
            + (condition.isEmpty() && !inner ? " ON TRUE" : condition);
    if (join.alias() != null) {
      return "(" + text + ")" + alias(source, join.alias());
    }
    return place.pretty() ? text : "(" + text + ")";
  }

  private static String using(List<String> columns) {
    return columns.isEmpty() ? "" : " USING (" + Place.names(columns) + ")";
  }
}
