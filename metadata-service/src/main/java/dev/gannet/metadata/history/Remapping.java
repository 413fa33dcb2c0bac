package dev.gannet.metadata.history;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeParts;
import dev.gannet.core.type.UserType;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.CatalogEdits;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.ColumnDefault;
import dev.gannet.metadata.Comment;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.UserFunction;
import dev.gannet.metadata.View;
import dev.gannet.metadata.ViewDefinition;
import dev.gannet.metadata.transaction.CatalogOverlay;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies definitions under new OIDs, with empty storages. What refers to a member of the family
 * then refers to its copy.
 */
final class Remapping {
  private final CatalogEdits edits;
  private final Map<Integer, Integer> oids = new HashMap<>();

  Remapping(List<CatalogObject> family, CatalogEdits edits) {
    this.edits = edits;
    // In their order, which is that of creation.
    family.stream()
        .flatMap(member -> CatalogOverlay.withParts(member).stream())
        .map(CatalogObject::oid)
        .sorted()
        .forEach(oid -> oids.put(oid, edits.newOid()));
  }

  int oid(int original) {
    return oids.getOrDefault(original, original);
  }

  CatalogObject copy(CatalogObject object) {
    int oid = oid(object.oid());
    int parent = oid(object.parent());
    return switch (object) {
      case Database database ->
          new Database(oid, database.name(), database.owner(), database.settings());
      case Schema schema -> new Schema(oid, parent, schema.name(), schema.owner());
      case Table table -> copy(table);
      case View view ->
          new View(
              oid,
              parent,
              view.name(),
              view.owner(),
              new ViewDefinition(
                  view.definition().query().remapped(this::oid),
                  copy(view.columns()),
                  view.definition().options()));
      case Sequence sequence ->
          new Sequence(
              oid,
              parent,
              sequence.name(),
              sequence.owner(),
              sequence.steps(),
              edits.newStorage(),
              sequence.first(),
              sequence.ownedBy() == null
                  ? null
                  : Address.ofColumn(oid(sequence.ownedBy().oid()), sequence.ownedBy().column()),
              sequence.identity());
      case UserFunction function -> function.remapped(this::oid);
      case DefinedType type ->
          new DefinedType(
              oid,
              parent,
              type.name(),
              type.owner(),
              copy(type.type()),
              type.base() == null ? null : copy(type.base()),
              copy(type.defaultValue()),
              type.constraints().stream().map(this::copy).toList());
      case Comment comment -> new Comment(oid, parent, comment.column(), comment.text());
      default -> throw SqlError.unsupported("cloning a database that holds a " + object.kind());
    };
  }

  private Table copy(Table table) {
    Map<Integer, ColumnDefault> defaults = new HashMap<>();
    table
        .columnDefaults()
        .forEach(
            (column, value) ->
                defaults.put(
                    column,
                    new ColumnDefault(
                        value.kind(), value.expression().remapped(this::oid), value.virtual())));
    return new Table(
        oid(table.oid()),
        oid(table.schema()),
        table.name(),
        table.owner(),
        copy(table.columns()),
        defaults,
        table.lastColumnId(),
        table.schemaVersion(),
        table.storages().stream().map(_ -> edits.newStorage()).toList(),
        table.constraints().stream().map(this::copy).toList(),
        table.indexes().stream().map(this::copy).toList(),
        table.options(),
        table.persistence(),
        copy(table.query()),
        table.unpopulated());
  }

  private Constraint copy(Constraint constraint) {
    Constraint.Reference reference = constraint.reference();
    return new Constraint(
        oid(constraint.oid()),
        oid(constraint.table()),
        constraint.name(),
        constraint.type(),
        constraint.columns(),
        copy(constraint.condition()),
        oid(constraint.index()),
        reference == null
            ? null
            : new Constraint.Reference(
                oid(reference.table()), reference.columns(), reference.clauses()),
        constraint.validated());
  }

  private Index copy(Index index) {
    return new Index(
        oid(index.oid()),
        oid(index.schema()),
        index.name(),
        oid(index.table()),
        index.method(),
        index.unique(),
        index.nullsNotDistinct(),
        index.keys().stream()
            .map(
                key ->
                    new Index.Key(
                        key.column(),
                        copy(key.expression()),
                        key.operatorClass(),
                        key.descending(),
                        key.nullsFirst()))
            .toList(),
        index.included(),
        copy(index.predicate()),
        oid(index.constraint()));
  }

  private @Nullable StoredSql copy(@Nullable StoredSql sql) {
    return sql == null ? null : sql.remapped(this::oid);
  }

  private List<StoredColumn> copy(List<StoredColumn> columns) {
    return columns.stream()
        .map(
            column ->
                new StoredColumn(
                    column.id(),
                    column.name(),
                    copy(column.type()),
                    column.notNull(),
                    column.missing()))
        .toList();
  }

  private SqlType copy(SqlType type) {
    TypeParts parts =
        switch (type.parts()) {
          case null -> null;
          case TypeParts.Element(SqlType element) -> new TypeParts.Element(copy(element));
          case TypeParts.Fields fields ->
              new TypeParts.Fields(
                  fields.names(),
                  fields.types().stream().map(this::copy).toList(),
                  fields.identity() == null ? null : copy(fields.identity()));
          case TypeParts.Labels labels ->
              new TypeParts.Labels(labels.labels(), copy(labels.identity()));
        };
    return new SqlType(
        type.kind(), type.modifier(), parts, type.domain() == null ? null : copy(type.domain()));
  }

  private UserType copy(UserType type) {
    return oids.containsKey(type.oid())
        ? new UserType(
            oid(type.oid()),
            oids.computeIfAbsent(type.arrayOid(), _ -> edits.newOid()),
            type.name())
        : type;
  }
}
