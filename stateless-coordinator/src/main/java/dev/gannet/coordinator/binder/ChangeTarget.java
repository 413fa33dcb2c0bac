package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The table that a change is made to, under the names by which the statement knows it. It may be
 * named through a view that only filters its rows and computes columns from each.
 */
final class ChangeTarget {
  private final Scope scope;
  private final SchemaObject named;
  private final Table table;
  private final String label;
  private final String verb;
  private final int position;

  /** The table's column, by the id of each of the view's that plainly is one. */
  private final Map<Integer, StoredColumn> behindView = new HashMap<>();

  /** A table under its own name. */
  ChangeTarget(Scope scope, Table table) {
    this(scope, table, table.name(), "insert into", SqlError.NO_POSITION);
  }

  private ChangeTarget(Scope scope, SchemaObject named, String label, String verb, int position) {
    this.scope = scope;
    this.named = named;
    this.label = label;
    this.verb = verb;
    this.position = position;
    table =
        switch (named) {
          case Table stored -> stored;
          case View view -> tableBehind(view);
        };
    if (table.query() != null) {
      throw SqlError.of(
          SqlState.WRONG_OBJECT_TYPE, "cannot change materialized view \"%s\"", table.name());
    }
  }

  static ChangeTarget of(Scope scope, Change change) {
    QualifiedName name = change.subject().table();
    Name alias = change.subject().alias();
    String verb =
        switch (change) {
          case Change.Insert _ -> "insert into";
          case Change.Update _ -> "update";
          case Change.Delete _ -> "delete from";
          case Change.Merge _ -> "merge into";
        };
    return new ChangeTarget(
        scope,
        scope.namespace().relation(name),
        alias == null ? name.name() : alias.text(),
        verb,
        name.position());
  }

  private Table tableBehind(View view) {
    Output output = new ViewBinder(scope).expand(view, position);
    List<Scalar> sources = new ArrayList<>(output.variables());
    Relation rows = output.relation();
    while (rows instanceof Relation.Project
        || rows instanceof Relation.Filter
        || rows instanceof Relation.Sort) {
      if (rows instanceof Relation.Project project) {
        project
            .assignments()
            .forEach(each -> Collections.replaceAll(sources, each.variable(), each.value()));
      }
      rows = ((Relation.Unary) rows).input();
    }
    if (!(rows instanceof Relation.Scan scan)
        || SystemTable.isSystem(scan.tableOid())
        || !(scope.namespace().catalog().object(scan.tableOid()).orElse(null)
            instanceof Table stored)) {
      throw SqlError.of(
              SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "cannot %s view \"%s\"", verb, view.name())
          .detail(
              "Only a view that filters the rows of one table, and computes its columns from each,"
                  + " is automatically updatable.");
    }
    for (int i = 0; i < sources.size(); i++) {
      int column = scan.outputs().indexOf(sources.get(i));
      if (column >= 0) {
        behindView.put(view.columns().get(i).id(), scan.columns().get(column));
      }
    }
    return stored;
  }

  /** The ids of the columns that can be changed through a relation; nothing if no change can be. */
  static Optional<Set<Integer>> changeable(Scope scope, SchemaObject relation) {
    try {
      ChangeTarget target =
          new ChangeTarget(scope, relation, relation.name(), "update", SqlError.NO_POSITION);
      return Optional.of(
          relation instanceof View
              ? target.behindView.keySet()
              : relation.columns().stream().map(StoredColumn::id).collect(Collectors.toSet()));
    } catch (SqlError e) {
      if (e.state() != SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE) {
        throw e;
      }
      return Optional.empty();
    }
  }

  Table table() {
    return table;
  }

  String label() {
    return label;
  }

  /** The columns that an INSERT lists, or all that it could; they are not yet the table's. */
  List<StoredColumn> listed(List<Name> names) {
    return InsertBinder.targets(named, names);
  }

  StoredColumn column(Name name) {
    return stored(InsertBinder.column(named, name));
  }

  /** The table's column for one of those that the statement can name. */
  StoredColumn stored(StoredColumn column) {
    StoredColumn stored = named instanceof Table ? column : behindView.get(column.id());
    if (stored == null) {
      throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED,
              "cannot %s column \"%s\" of view \"%s\"",
              verb,
              column.name(),
              named.name())
          .detail("View columns that are not columns of their base relation are not updatable.");
    }
    return stored;
  }

  /** All the table's rows, whatever a view hides. */
  TableRow.Reading read() {
    return TableRow.read(scope.pass(), table, table.oid(), label);
  }

  /** Keeps those of the table's rows that the statement can see, and names their columns. */
  Range restrict(RowStack rows, TableRow row) {
    return present(rows, row, label, true, Scalar.TRUE);
  }

  /** Names the columns of a row, which are all NULL unless it exists. */
  Range show(RowStack rows, TableRow row, String name, Scalar exists) {
    return present(rows, row, name, false, exists);
  }

  private Range present(RowStack rows, TableRow row, String name, boolean filters, Scalar exists) {
    if (!(named instanceof View view)) {
      return row.named(name);
    }
    Output output = new ViewBinder(scope).expand(view, position);
    apply(output.relation(), rows, row, filters);
    List<Range.Field> fields = new ArrayList<>();
    for (StoredColumn column : view.columns()) {
      StoredColumn stored = behindView.get(column.id());
      Variable value =
          stored != null
              ? row.get(stored.id())
              : rows.compute(
                  column.name(), RowRules.when(exists, output.variables().get(fields.size())));
      fields.add(
          new Range.Field(
              column.name(), value, name + "." + column.name(), view.oid(), column.id()));
    }
    return Range.of(name, view, fields);
  }

  /** Does to a row what a view does to those that it scans. */
  private static void apply(Relation view, RowStack rows, TableRow row, boolean filters) {
    if (view instanceof Relation.Scan scan) {
      rows.extend(
          IntStream.range(0, scan.outputs().size())
              .mapToObj(
                  i ->
                      new Relation.Assignment(
                          scan.outputs().get(i), row.get(scan.columns().get(i).id())))
              .toList());
      return;
    }
    apply(((Relation.Unary) view).input(), rows, row, filters);
    if (view instanceof Relation.Project project) {
      rows.extend(
          project.assignments().stream()
              .filter(each -> !each.value().equals(each.variable()))
              .toList());
    } else if (view instanceof Relation.Filter filter && filters) {
      rows.filter(filter.condition());
    }
  }
}
