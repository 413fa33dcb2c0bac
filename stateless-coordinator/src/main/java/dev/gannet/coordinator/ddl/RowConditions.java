package dev.gannet.coordinator.ddl;

import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gathers NOT NULL and CHECK constraints, and gives them to a draft in one edit. An edit copies the
 * whole definition, and a table may have thousands of these. Nothing else may edit the draft while
 * some are gathered.
 */
final class RowConditions {
  private final TableDraft draft;
  private final List<Constraint> gathered = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private final Set<Integer> notNull = new HashSet<>();

  RowConditions(TableDraft draft) {
    this.draft = draft;
    draft.table().constraints().forEach(this::note);
  }

  void notNull(@Nullable String name, StoredColumn column) {
    if (!notNull.contains(column.id())) {
      gather(
          name(name, List.of(column.name()), "not_null"),
          Constraint.Type.NOT_NULL,
          List.of(column.id()),
          null,
          true);
      draft.checkRows(table -> draft.editing().rows().checkNotNull(table, column));
    }
  }

  Constraint check(@Nullable String name, StoredSql condition, boolean validated) {
    Table table = draft.table();
    List<String> columns = Constraints.names(table, condition.columnsOf(table.oid()));
    String chosen = name(name, columns.size() == 1 ? columns : List.of(), "check");
    Constraint check = gather(chosen, Constraint.Type.CHECK, List.of(), condition, validated);
    if (validated) {
      draft.checkRows(saved -> draft.editing().rows().checkCondition(saved, check));
    }
    return check;
  }

  void flush() {
    if (!gathered.isEmpty()) {
      draft.edit(
          table -> {
            gathered.forEach(table::putPart);
            return table;
          });
      gathered.clear();
    }
  }

  private String name(@Nullable String given, List<String> columns, String label) {
    if (given == null) {
      return ChosenNames.choose(draft.table().name(), columns, label, names::contains);
    } else if (names.contains(given)) {
      throw Constraints.duplicate(draft.table(), given);
    }
    return given;
  }

  private Constraint gather(
      String name,
      Constraint.Type type,
      List<Integer> columns,
      @Nullable StoredSql condition,
      boolean validated) {
    int oid = draft.editing().transaction().newOid();
    Constraint constraint =
        new Constraint(
            oid, draft.table().oid(), name, type, columns, condition, 0, null, validated);
    gathered.add(constraint);
    note(constraint);
    return constraint;
  }

  private void note(Constraint constraint) {
    names.add(constraint.name());
    if (constraint.type() == Constraint.Type.NOT_NULL) {
      notNull.addAll(constraint.columns());
    }
  }
}
