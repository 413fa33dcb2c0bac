package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.BoundWrite;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.WriteRules;
import dev.gannet.core.storage.StoredColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Collects the writes of one pass over a statement. Each comes after those that it reads. */
final class Writes {
  /** The scopes around a WITH query of the top level: the statement's and the root. */
  private static final int TOP_LEVEL = 2;

  private final List<BoundWrite> all = new ArrayList<>();
  private final Set<Change> bound = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean allowed;
  private boolean takesSeveralQueries;

  /** Lets a statement write. */
  void allowFor(Query statement) {
    allowed = true;
    takesSeveralQueries =
        (statement.body() instanceof Change change && change.returning() != null)
            || statement.with().stream().anyMatch(cte -> cte.query().body() instanceof Change);
  }

  /** Refuses a change within a scope, unless that is the statement's own. */
  void requireAllowed(Scope outer, Change change) {
    int position = change.subject().table().position();
    if (outer.chain().size() > TOP_LEVEL) {
      throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED,
              "WITH clause containing a data-modifying statement must be at the top level")
          .at(position);
    } else if (!allowed) {
      throw SqlError.unsupported("a data-modifying statement in this WITH clause").at(position);
    } else if (!bound.add(change)) {
      throw SqlError.internal("a change would be made twice");
    }
  }

  List<BoundWrite> all() {
    return List.copyOf(all);
  }

  int nextId() {
    return -1 - all.size();
  }

  void add(BoundWrite write) {
    all.add(write);
  }

  /**
   * What the readers of a WITH query see. Each write is a query of its own, so if the rows could
   * differ from one to the next they are computed once and kept.
   */
  Output define(Query.Cte syntax, Scope scope, Output rows, boolean repeatable) {
    String name = syntax.name().text();
    if (syntax.query().body() instanceof Change) {
      all.add(all.removeLast().named(name));
    }
    if (repeatable
        || !takesSeveralQueries
        || rows.columns().isEmpty()
        || scope.chain().size() > TOP_LEVEL) {
      return rows;
    }
    WriteRules rules =
        new WriteRules(
            "Keep",
            name,
            false,
            List.of(),
            List.of(),
            WriteRules.Addressing.NONE,
            List.of(),
            columnsFor(rows.variables()));
    add(
        new BoundWrite(
            nextId(), name, null, BoundWrite.Access.APPEND, rows.relation(), rules, List.of()));
    return rows.with(returned(all.getLast(), rows.variables()));
  }

  static void requireReadable(Query.Cte syntax, int position) {
    if (syntax.query().body() instanceof Change change && change.returning() == null) {
      throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED,
              "WITH query \"%s\" does not have a RETURNING clause",
              syntax.name().text())
          .at(position);
    }
  }

  /** The columns of the files that hold the values of some variables. */
  static List<StoredColumn> columnsFor(List<Variable> variables) {
    List<StoredColumn> columns = new ArrayList<>();
    for (Variable variable : variables) {
      int id = columns.size() + 1;
      columns.add(new StoredColumn(id, "column" + id, variable.type(), false));
    }
    return columns;
  }

  /**
   * The rows that a write returns. They are read by another query, so its variables may serve
   * again.
   */
  static Relation returned(BoundWrite write, List<Variable> variables) {
    String label = write.table() == null ? write.name() : "changed " + write.rules().table();
    return new Relation.Scan(write.id(), label, label, write.rules().returned(), variables);
  }
}
