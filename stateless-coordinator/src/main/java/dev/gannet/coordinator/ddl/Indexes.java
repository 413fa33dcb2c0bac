package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.binder.DefinitionBinder;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Adds indexes to a table. Only a unique one has an effect. */
record Indexes(TableDraft draft) {
  private static final int MAX_COLUMNS = 32;
  private static final Set<String> METHODS =
      Set.of(Index.BTREE, "hash", "gist", "spgist", "gin", "brin");

  static void create(Editing editing, Definition.CreateIndex create) {
    if (create.concurrently()) {
      editing.session().transaction().requireAlone("CREATE INDEX CONCURRENTLY");
    }
    Lookup lookup = new Lookup(editing);
    CatalogObject relation = lookup.relation(create.table());
    if (!(relation instanceof Table table)) {
      throw SqlError.of(
              SqlState.WRONG_OBJECT_TYPE, "cannot create index on relation \"%s\"", relation.name())
          .detail("This operation is not supported for %ss.", relation.kind());
    }
    // Only a unique index says something about rows, and so must keep writers out.
    editing.lock(
        table, create.unique() ? LockMode.SHARE_ROW_EXCLUSIVE : LockMode.SHARE_UPDATE_EXCLUSIVE);
    if (create.name() == null
        || lookup.isFree(table.schema(), create.name().text(), create.ifNotExists())) {
      TableDraft draft = TableDraft.of(editing, table);
      new Indexes(draft).define(create);
      draft.save();
    }
  }

  private void define(Definition.CreateIndex create) {
    if (!METHODS.contains(create.method())) {
      throw SqlError.of(
          SqlState.UNDEFINED_OBJECT, "access method \"%s\" does not exist", create.method());
    } else if (create.unique() && !create.method().equals(Index.BTREE)) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED,
          "access method \"%s\" does not support unique indexes",
          create.method());
    }
    Table table = draft.table();
    List<Index.Key> keys = create.keys().stream().map(this::key).toList();
    List<Integer> included = create.included().stream().map(name -> column(name.text())).toList();
    StoredSql predicate =
        create.predicate() == null
            ? null
            : draft.editing().binder().indexPredicate(table, create.predicate());
    String name = create.name() == null ? chooseName(keys, included) : create.name().text();
    add(
        new Index(
            draft.editing().transaction().newOid(),
            table.schema(),
            name,
            table.oid(),
            create.method(),
            create.unique(),
            create.nullsNotDistinct(),
            keys,
            included,
            predicate,
            0));
    if (!create.unique()) {
      draft
          .editing()
          .session()
          .notice(
              SqlError.of(
                      SqlState.SUCCESSFUL_COMPLETION,
                      "index \"%s\" is recorded but not built",
                      name)
                  .detail(
                      "It does not speed up queries. Scans skip data by the minimum and maximum of"
                          + " each block."));
    }
  }

  private Index.Key key(Definition.IndexKey key) {
    boolean plain =
        key.value().tree() instanceof Expression.ColumnName column
            && column.name().qualifiers().isEmpty();
    return new Index.Key(
        plain ? column(DefinitionBinder.nameOf(key.value().tree())) : 0,
        plain ? null : draft.editing().binder().indexKey(draft.table(), key.value()),
        key.operatorClass(),
        key.descending(),
        key.nullsFirst());
  }

  private int column(String name) {
    return draft
        .table()
        .column(name)
        .orElseThrow(
            () -> SqlError.of(SqlState.UNDEFINED_COLUMN, "column \"%s\" does not exist", name))
        .id();
  }

  void add(Index index) {
    if (index.keys().size() + index.included().size() > MAX_COLUMNS) {
      throw SqlError.of(
          SqlState.TOO_MANY_COLUMNS, "cannot use more than %d columns in an index", MAX_COLUMNS);
    }
    requireOrdered(index);
    draft.edit(table -> table.putPart(index));
    if (index.unique()) {
      draft.checkRows(table -> draft.editing().rows().checkUnique(table, index));
    }
  }

  /** Values of json have no equality but that of their text, which is not theirs. */
  void requireOrdered(Index index) {
    for (Index.Key key : index.keys()) {
      SqlType type =
          key.expression() == null
              ? draft.table().column(key.column()).orElseThrow().type()
              : typeOf(key.expression());
      if (type.kind() == TypeKind.JSON || type.kind() == TypeKind.JSONPATH) {
        throw SqlError.of(
            SqlState.UNDEFINED_OBJECT,
            "data type %s has no default operator class for access method \"%s\"",
            type,
            index.method());
      }
    }
  }

  private SqlType typeOf(StoredSql expression) {
    DefinitionBinder.Traced<Expression> traced =
        draft.editing().binder().traced(draft.table(), expression, null);
    return traced.trace().type(traced.tree());
  }

  String chooseName(List<Index.Key> keys, List<Integer> included) {
    return ChosenNames.choose(
        draft.table().name(), labels(keys, included), "idx", draft::hasRelation);
  }

  /** A distinct word for each column of an index. */
  List<String> labels(List<Index.Key> keys, List<Integer> included) {
    List<String> labels = new ArrayList<>();
    for (Index.Key key :
        Stream.concat(keys.stream(), included.stream().map(Index.Key::of)).toList()) {
      String word =
          key.expression() == null
              ? draft.table().column(key.column()).orElseThrow().name()
              : DefinitionBinder.nameOf(Parser.parseExpression(key.expression().text()))
                  .replace("?column?", "expr");
      String label = word;
      for (int number = 1; labels.contains(label); number++) {
        label = word + number;
      }
      labels.add(label);
    }
    return labels;
  }
}
