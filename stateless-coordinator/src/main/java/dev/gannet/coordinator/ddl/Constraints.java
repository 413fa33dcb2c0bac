package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.TableElement;
import dev.gannet.coordinator.syntax.TableElement.ConstraintSpec;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds constraints to a table, and has those that are enforced checked against its rows. */
record Constraints(TableDraft draft) {
  /** In PostgreSQL's order, which decides who gets a name and what a foreign key can refer to. */
  void addAll(List<ConstraintSpec> specs) {
    List<ConstraintSpec> ordered =
        specs.stream().sorted(Comparator.comparingInt(Constraints::rank)).toList();
    Set<List<Object>> keys = new HashSet<>();
    RowConditions conditions = new RowConditions(draft);
    for (ConstraintSpec spec : ordered) {
      if (!(spec.rule() instanceof TableElement.Check
          || spec.rule() instanceof TableElement.NotNull)) {
        conditions.flush();
      }
      boolean repeated =
          spec.rule() instanceof TableElement.Key key
              && !keys.add(
                  List.of(texts(key.columns()), texts(key.included()), key.nullsNotDistinct()))
              && !key.primary();
      if (!repeated) {
        add(spec, conditions);
      }
    }
    conditions.flush();
  }

  private static int rank(ConstraintSpec spec) {
    return switch (spec.rule()) {
      case TableElement.Check _ -> 0;
      case TableElement.NotNull _ -> 1;
      case TableElement.Key key when key.primary() -> 2;
      case TableElement.Key _, TableElement.KeyFromIndex _ -> 3;
      case TableElement.ForeignKey _ -> 4;
    };
  }

  private void add(ConstraintSpec spec, RowConditions conditions) {
    String name = spec.name() == null ? null : spec.name().text();
    boolean validated = !spec.notValid() || draft.isNew();
    switch (spec.rule()) {
      case TableElement.NotNull(Name column) -> {
        if (!validated) {
          // The planner and the files' encodings rely on a column's NOT NULL.
          throw SqlError.unsupported("NOT NULL ... NOT VALID");
        }
        conditions.notNull(name, Editing.column(draft.table(), column));
      }
      case TableElement.Check check ->
          conditions.check(
              name, draft.editing().binder().check(draft.table(), check.condition()), validated);
      case TableElement.Key key -> key(name, key);
      case TableElement.KeyFromIndex key -> keyFromIndex(name, key);
      case TableElement.ForeignKey key -> new ForeignKeys(draft).add(name, key, validated);
    }
  }

  void notNull(@Nullable String name, StoredColumn column) {
    RowConditions conditions = new RowConditions(draft);
    conditions.notNull(name, column);
    conditions.flush();
  }

  Constraint check(@Nullable String name, StoredSql condition, boolean validated) {
    RowConditions conditions = new RowConditions(draft);
    Constraint check = conditions.check(name, condition, validated);
    conditions.flush();
    return check;
  }

  private void key(@Nullable String name, TableElement.Key key) {
    List<Index.Key> keys = new ArrayList<>();
    for (Name column : key.columns()) {
      Index.Key next = Index.Key.of(keyColumn(column));
      if (keys.contains(next)) {
        throw SqlError.of(
            SqlState.DUPLICATE_COLUMN,
            "column \"%s\" appears twice in %s constraint",
            column.text(),
            key.primary() ? "primary key" : "unique");
      }
      keys.add(next);
    }
    key(
        name,
        key.primary(),
        keys,
        key.included().stream().map(this::keyColumn).toList(),
        key.nullsNotDistinct());
  }

  Constraint key(
      @Nullable String name,
      boolean primary,
      List<Index.Key> keys,
      List<Integer> included,
      boolean nullsNotDistinct) {
    Table table = draft.table();
    Indexes indexes = new Indexes(draft);
    String chosen =
        name != null
            ? requireFree(name)
            : ChosenNames.choose(
                table.name(),
                primary ? List.of() : indexes.labels(keys, included),
                primary ? "pkey" : "key",
                candidate ->
                    draft.hasRelation(candidate) || table.constraint(candidate).isPresent());
    Index index =
        new Index(
            newOid(),
            table.schema(),
            chosen,
            table.oid(),
            Index.BTREE,
            true,
            nullsNotDistinct,
            keys,
            included,
            null,
            newOid());
    indexes.add(index);
    return serve(index, primary);
  }

  private void keyFromIndex(@Nullable String name, TableElement.KeyFromIndex key) {
    String wanted = key.index().text();
    if (draft.isNew()) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED, "cannot use an existing index in CREATE TABLE");
    }
    Index index =
        draft.table().indexes().stream()
            .filter(candidate -> candidate.name().equals(wanted))
            .findFirst()
            .orElseThrow(
                () ->
                    SqlError.of(SqlState.UNDEFINED_OBJECT, "index \"%s\" does not exist", wanted));
    if (index.constraint() != 0) {
      throw SqlError.of(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
          "index \"%s\" is already associated with a constraint",
          wanted);
    } else if (!index.isPlainKey()
        || !index.keys().stream().allMatch(each -> each.equals(Index.Key.of(each.column())))) {
      throw SqlError.of(
              SqlState.WRONG_OBJECT_TYPE,
              "\"%s\" is not a unique index on plain columns of the whole table",
              wanted)
          .detail("Cannot create a primary key or unique constraint using such an index.");
    }
    Index taken =
        Copies.with(
            Copies.renamed(index, requireFree(name == null ? wanted : name)),
            "constraint",
            newOid());
    draft.edit(table -> table.putPart(taken));
    serve(taken, key.primary());
  }

  /** Adds the constraint that an index says it serves. */
  private Constraint serve(Index index, boolean primary) {
    Table table = draft.table();
    if (primary && table.primaryKey().isPresent()) {
      throw SqlError.of(
          SqlState.INVALID_TABLE_DEFINITION,
          "multiple primary keys for table \"%s\" are not allowed",
          table.name());
    } else if (primary) {
      index.keyColumns().forEach(id -> notNull(null, table.column(id).orElseThrow()));
    }
    Constraint.Type type = primary ? Constraint.Type.PRIMARY_KEY : Constraint.Type.UNIQUE;
    return put(
        new Constraint(
            index.constraint(),
            table.oid(),
            index.name(),
            type,
            index.keyColumns(),
            null,
            index.oid(),
            null,
            true));
  }

  private int keyColumn(Name name) {
    return draft
        .table()
        .column(name.text())
        .orElseThrow(
            () ->
                SqlError.of(
                    SqlState.UNDEFINED_COLUMN,
                    "column \"%s\" named in key does not exist",
                    name.text()))
        .id();
  }

  String name(@Nullable String given, List<String> columns, String label) {
    Table table = draft.table();
    return given != null
        ? requireFree(given)
        : ChosenNames.choose(
            table.name(), columns, label, name -> table.constraint(name).isPresent());
  }

  String requireFree(String name) {
    if (draft.table().constraint(name).isPresent()) {
      throw duplicate(draft.table(), name);
    }
    return name;
  }

  static SqlError duplicate(Table table, String name) {
    return SqlError.of(
        SqlState.DUPLICATE_OBJECT,
        "constraint \"%s\" for relation \"%s\" already exists",
        name,
        table.name());
  }

  Constraint put(Constraint constraint) {
    draft.edit(table -> table.putPart(constraint));
    return constraint;
  }

  static List<String> names(Table table, List<Integer> ids) {
    return ids.stream().map(id -> table.column(id).orElseThrow().name()).toList();
  }

  private static List<String> texts(List<Name> names) {
    return names.stream().map(Name::text).toList();
  }

  private int newOid() {
    return draft.editing().transaction().newOid();
  }
}
