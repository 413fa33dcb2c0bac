package dev.gannet.coordinator.deparse;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.binder.Trace;
import dev.gannet.coordinator.binder.Trace.Source;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.SchemaObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the printed text calls the FROM items of one query level, and their columns. No two items in
 * reach of each other share a label, so a rename cannot make a name mean something else.
 */
final class Labels {
  /** {@code columns} has one name for each that the text saw. */
  private record Label(String name, List<String> columns) {}

  private final @Nullable Labels outer;
  private final Map<Source, Label> bySource = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final Set<String> commonTables = new HashSet<>();

  /** The name of each scalar subquery's column, by its position. All levels share it. */
  private final Map<Integer, String> subqueries;

  Labels(@Nullable Labels outer) {
    this.outer = outer;
    subqueries = outer == null ? new HashMap<>() : outer.subqueries;
  }

  Map<Integer, String> subqueries() {
    return subqueries;
  }

  void addCommonTable(String name) {
    commonTables.add(name);
  }

  boolean hasCommonTable(String name) {
    return commonTables.contains(name) || (outer != null && outer.hasCommonTable(name));
  }

  /**
   * With {@code keepsNames}, a table's columns go by the names that the text knows, not by today's.
   */
  void add(Source source, boolean aliased, boolean keepsNames) {
    SchemaObject relation = source.relation();
    String wanted =
        relation != null && !aliased
            ? relation.name()
            : Objects.requireNonNullElse(source.name(), "unnamed_subquery");
    String name = unused(wanted, this::isTaken);
    taken.add(name);
    bySource.put(source, new Label(name, keepsNames ? source.columnNames() : presentNames(source)));
  }

  private static List<String> presentNames(Source source) {
    List<String> names = new ArrayList<>(source.columnNames());
    SchemaObject relation = source.relation();
    for (int i = 0; relation != null && i < names.size(); i++) {
      names.set(
          i, relation.column(source.columnId(i)).map(StoredColumn::name).orElse(names.get(i)));
    }
    return names;
  }

  /** Whether a column is of this level or one around it, or else of a table's own row. */
  boolean reaches(Trace.Column column) {
    Source source = column.source();
    return source != null
        && (bySource.containsKey(source)
            || (outer == null ? source.isRow() : outer.reaches(column)));
  }

  String name(Source source) {
    return label(source).name();
  }

  String column(Trace.Column column) {
    return column.source() == null
        ? column.name()
        : label(column.source()).columns().get(column.index());
  }

  /**
   * A name for each column that a relation has today. One that the text never saw must not hide
   * another.
   */
  List<String> allColumns(Source source, SchemaObject relation, boolean distinctInLevel) {
    List<String> seen = label(source).columns();
    Map<Integer, String> byId = new HashMap<>();
    IntStream.range(0, seen.size()).forEach(i -> byId.put(source.columnId(i), seen.get(i)));
    Set<String> used = new HashSet<>();
    relation.columns().forEach(column -> used.add(byId.getOrDefault(column.id(), "")));
    if (distinctInLevel) {
      bySource.forEach(
          (other, label) -> used.addAll(other == source ? List.of() : label.columns()));
    }
    List<String> names = new ArrayList<>();
    for (StoredColumn column : relation.columns()) {
      names.add(byId.computeIfAbsent(column.id(), _ -> unused(column.name(), used::contains)));
      used.add(names.getLast());
    }
    return names;
  }

  /** The row of a table's own expression is no item of FROM, and has no label. */
  private Label label(Source source) {
    Label label = bySource.get(source);
    if (label != null) {
      return label;
    }
    return outer != null
        ? outer.label(source)
        : new Label(requireNonNull(source.relation()).name(), presentNames(source));
  }

  private boolean isTaken(String name) {
    return taken.contains(name) || (outer != null && outer.isTaken(name));
  }

  private static String unused(String wanted, Predicate<String> isTaken) {
    String name = wanted;
    for (int number = 1; isTaken.test(name); number++) {
      name = Identifiers.fitted(wanted, "_" + number);
    }
    return name;
  }
}
