package dev.gannet.coordinator.ddl;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.syntax.Alteration;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.SequenceOptions;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import dev.gannet.metadata.ColumnDefault;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** ALTER COLUMN TYPE, which writes the table anew unless every value stays as it is. */
record Retyping(TableDraft draft) {
  void apply(List<Alteration.NewType> changes) {
    Table before = draft.table();
    Set<Integer> rewritten = new HashSet<>();
    Map<Integer, Expression> using = new HashMap<>();
    for (Alteration.NewType change : changes) {
      StoredColumn column = Editing.column(before, change.column());
      SqlType type = draft.editing().type(change.type());
      Columns.checkType(column.name(), type);
      check(before, column, type, change.using() != null);
      boolean same = change.using() == null && keepsValues(column.type(), type);
      draft.edit(
          table ->
              table.putColumn(
                  new StoredColumn(
                      column.id(),
                      column.name(),
                      type,
                      column.notNull(),
                      same ? column.missing() : null)));
      if (!same) {
        rewritten.add(column.id());
      }
      if (change.using() != null) {
        using.put(column.id(), change.using());
      }
      if (before.defaultOf(column).filter(ColumnDefault::isIdentity).isPresent()) {
        Columns.requireCountable(type);
        new Sequences(draft.editing())
            .alter(Columns.identityOf(draft.editing(), before, column), type, SequenceOptions.NONE);
      }
    }
    draft.editing().binder().recheck(draft.table());
    draft.table().indexes().forEach(new Indexes(draft)::requireOrdered);
    if (!rewritten.isEmpty()) {
      rewrite(rewritten, using);
    }
  }

  /** Writes the table anew, and checks the rules that the columns with new values are part of. */
  void rewrite(Set<Integer> columns, Map<Integer, Expression> using) {
    Table table = draft.table();
    RowWork rows = draft.editing().rows();
    Predicate<StoredSql> reads = sql -> !Collections.disjoint(sql.columnsOf(table.oid()), columns);
    for (Constraint check : table.constraints(Constraint.Type.CHECK)) {
      if (check.validated() && reads.test(requireNonNull(check.condition()))) {
        draft.checkRows(saved -> rows.checkCondition(saved, check));
      }
    }
    for (Index index : table.uniqueIndexes()) {
      if (!Collections.disjoint(index.keyColumns(), columns)
          || index.expressions().anyMatch(reads)) {
        draft.checkRows(saved -> rows.checkUnique(saved, index));
      }
    }
    draft.saveRewritten(using);
  }

  private void check(Table table, StoredColumn column, SqlType type, boolean hasUsing) {
    boolean castable = Casts.allowed(column.type(), type, CastContext.ASSIGNMENT);
    Optional<ColumnDefault> value = table.defaultOf(column);
    if (!draft.table().columns().contains(column)) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED,
          "cannot alter type of column \"%s\" twice",
          column.name());
    } else if (hasUsing && value.filter(ColumnDefault::isGenerated).isPresent()) {
      throw SqlError.of(
          SqlState.INVALID_COLUMN_DEFINITION,
          "cannot specify USING when altering type of generated column");
    } else if (!hasUsing && !castable) {
      throw uncastable("column", column, type)
          .hint(
              "You might need to specify \"USING %s::%s\".",
              Identifiers.quote(column.name()), type);
    } else if (value.isPresent()
        && !value.get().isIdentity()
        && !draft.editing().binder().defaultFits(table, column, type)) {
      throw uncastable("default for column", column, type);
    } else if (table.columnDefaults().values().stream()
        .anyMatch(other -> other.expression().columnsOf(table.oid()).contains(column.id()))) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED,
          "cannot alter type of a column used by a generated column");
    }
    table.requireRetypable(column, draft.editing().transaction());
  }

  private static SqlError uncastable(String what, StoredColumn column, SqlType type) {
    return SqlError.of(
        SqlState.DATATYPE_MISMATCH,
        "%s \"%s\" cannot be cast automatically to type %s",
        what,
        column.name(),
        type.withoutModifier());
  }

  /** True for the same type, and for text that may only grow longer. */
  private static boolean keepsValues(SqlType from, SqlType to) {
    boolean texts =
        Stream.of(from, to)
            .allMatch(type -> type.kind() == TypeKind.TEXT || type.kind() == TypeKind.VARCHAR);
    return from.equals(to)
        || (texts
            && (!to.hasModifier() || (from.hasModifier() && from.modifier() <= to.modifier())));
  }
}
