package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.TableElement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records foreign keys. They are checked for sense, but never against rows. */
record ForeignKeys(TableDraft draft) {
  /** Keeps the tables that some constraints refer to from being dropped meanwhile. */
  static void lockReferenced(Editing editing, List<TableElement.ConstraintSpec> specs) {
    for (TableElement.ConstraintSpec spec : specs) {
      if (spec.rule() instanceof TableElement.ForeignKey key) {
        editing
            .namespace()
            .find(key.table())
            .ifPresent(table -> editing.lock(table, LockMode.ACCESS_SHARE));
      }
    }
  }

  void add(@Nullable String name, TableElement.ForeignKey key, boolean validated) {
    Table table = draft.table();
    Table other = referenced(key.table());
    Constraints constraints = new Constraints(draft);
    List<Integer> columns = ids(table, key.columns());
    List<Integer> referenced =
        key.referenced().isEmpty() ? primaryKey(other) : ids(other, key.referenced());
    Index index = uniqueIndex(other, referenced);
    if (columns.size() != referenced.size()) {
      throw SqlError.of(
          SqlState.INVALID_FOREIGN_KEY,
          "number of referencing and referenced columns for foreign key disagree");
    }
    String chosen = constraints.name(name, Constraints.names(table, columns), "fkey");
    for (int i = 0; i < columns.size(); i++) {
      requireComparable(
          chosen,
          table.column(columns.get(i)).orElseThrow(),
          other.column(referenced.get(i)).orElseThrow());
    }
    Constraint.Reference reference =
        new Constraint.Reference(other.oid(), referenced, Map.copyOf(key.clauses()));
    int oid = draft.editing().transaction().newOid();
    constraints.put(
        new Constraint(
            oid,
            table.oid(),
            chosen,
            Constraint.Type.FOREIGN_KEY,
            columns,
            null,
            index.oid(),
            reference,
            validated));
    draft
        .editing()
        .session()
        .notice(
            SqlError.of(
                    SqlState.SUCCESSFUL_COMPLETION,
                    "foreign key \"%s\" is recorded but not enforced",
                    chosen)
                .detail(
                    "No rows are checked against it, and its ON UPDATE and ON DELETE actions do not"
                        + " run."));
  }

  /** A new table may refer to itself, before the catalog has it. */
  private Table referenced(QualifiedName name) {
    Table table = draft.table();
    Namespace namespace = draft.editing().namespace();
    if (name.name().equals(table.name())) {
      for (Schema schema : namespace.searched(name)) {
        if (schema.oid() == table.schema()) {
          return table;
        } else if (namespace
            .catalog()
            .child(schema.oid(), NameSpace.RELATION, name.name())
            .isPresent()) {
          break;
        }
      }
    }
    Table other = new Lookup(draft.editing()).table(name);
    boolean outlasts =
        table.persistence() == Table.Persistence.PERMANENT
            && other.persistence() != Table.Persistence.PERMANENT;
    if (outlasts || other.isTemporary() != table.isTemporary()) {
      String kind = table.isTemporary() ? "temporary" : "permanent";
      throw SqlError.of(
          SqlState.INVALID_TABLE_DEFINITION,
          "constraints on %s tables may reference only %s tables",
          kind,
          kind);
    }
    return other;
  }

  private static List<Integer> primaryKey(Table table) {
    return table
        .primaryKey()
        .orElseThrow(
            () ->
                SqlError.of(
                    SqlState.UNDEFINED_OBJECT,
                    "there is no primary key for referenced table \"%s\"",
                    table.name()))
        .columns();
  }

  private static Index uniqueIndex(Table table, List<Integer> columns) {
    return table.indexes().stream()
        .filter(index -> index.isPlainKey() && index.keys().size() == columns.size())
        .filter(index -> columns.containsAll(index.keyColumns()))
        .findFirst()
        .orElseThrow(
            () ->
                SqlError.of(
                    SqlState.INVALID_FOREIGN_KEY,
                    "there is no unique constraint matching given keys for referenced table \"%s\"",
                    table.name()));
  }

  private static List<Integer> ids(Table table, List<Name> names) {
    List<Integer> ids = new ArrayList<>();
    for (Name name : names) {
      ids.add(
          table
              .column(name.text())
              .orElseThrow(
                  () ->
                      SqlError.of(
                          SqlState.UNDEFINED_COLUMN,
                          "column \"%s\" referenced in foreign key constraint does not exist",
                          name.text()))
              .id());
    }
    return ids;
  }

  private static void requireComparable(String name, StoredColumn column, StoredColumn key) {
    SqlType from = column.type();
    SqlType to = key.type();
    boolean oneFamily =
        to.kind().isInteger()
            ? from.kind().isInteger()
            : Casts.allowed(to, from, CastContext.IMPLICIT);
    if (!oneFamily && !Casts.allowed(from, to, CastContext.IMPLICIT)) {
      throw SqlError.of(
              SqlState.DATATYPE_MISMATCH,
              "foreign key constraint \"%s\" cannot be implemented",
              name)
          .detail(
              "Key columns \"%s\" of the referencing table and \"%s\" of the referenced table are"
                  + " of incompatible types: %s and %s.",
              column.name(), key.name(), from.withoutModifier(), to.withoutModifier());
    }
  }
}
