package dev.gannet.metadata;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's definition. Its rows are in {@link Transaction#contents}. {@link #edit} gives a changed
 * copy.
 *
 * @param columnDefaults by column id
 * @param lastColumnId the highest id that any column of it has ever had
 * @param schemaVersion rises whenever rows written for the old definition may no longer fit
 * @param storages the id of each partition's storage
 * @param options those of WITH, by lower-case name
 * @param query what a materialized view holds
 * @param unpopulated whether it is a materialized view WITH NO DATA
 */
public record Table(
    int oid,
    int schema,
    String name,
    int owner,
    List<StoredColumn> columns,
    Map<Integer, ColumnDefault> columnDefaults,
    int lastColumnId,
    int schemaVersion,
    List<Long> storages,
    List<Constraint> constraints,
    List<Index> indexes,
    Map<String, String> options,
    Table.Persistence persistence,
    @Nullable StoredSql query,
    boolean unpopulated)
    implements SchemaObject {
  /** How long its rows last. An unlogged table is as durable as any. */
  public enum Persistence {
    PERMANENT,
    UNLOGGED,
    TEMPORARY,
    TEMPORARY_DELETE_ROWS,
    TEMPORARY_DROP;

    public boolean isTemporary() {
      return this != PERMANENT && this != UNLOGGED;
    }
  }

  public Table {
    columns = List.copyOf(columns);
    columnDefaults = Map.copyOf(columnDefaults);
    storages = List.copyOf(storages);
    constraints = List.copyOf(constraints);
    indexes = List.copyOf(indexes);
    options = Map.copyOf(options);
  }

  /** A permanent table with nothing but columns. */
  public static Table of(
      int oid, int schema, String name, int owner, List<StoredColumn> columns, long storage) {
    int lastColumnId = columns.stream().mapToInt(StoredColumn::id).max().orElse(0);
    return new Table(
        oid,
        schema,
        name,
        owner,
        columns,
        Map.of(),
        lastColumnId,
        1,
        List.of(storage),
        List.of(),
        List.of(),
        Map.of(),
        Persistence.PERMANENT,
        null,
        false);
  }

  public TableEditor edit() {
    return new TableEditor(this);
  }

  public Optional<ColumnDefault> defaultOf(StoredColumn column) {
    return Optional.ofNullable(columnDefaults.get(column.id()));
  }

  public List<Constraint> constraints(Constraint.Type type) {
    return constraints.stream().filter(constraint -> constraint.type() == type).toList();
  }

  public Optional<Constraint> constraint(String name) {
    return constraints.stream().filter(constraint -> constraint.name().equals(name)).findFirst();
  }

  public Optional<Constraint> notNull(StoredColumn column) {
    return constraints.stream()
        .filter(
            each -> each.type() == Constraint.Type.NOT_NULL && each.columns().contains(column.id()))
        .findFirst();
  }

  public Optional<Constraint> primaryKey() {
    return constraints(Constraint.Type.PRIMARY_KEY).stream().findFirst();
  }

  /** Every unique key, be it a constraint or only an index. */
  public List<Index> uniqueIndexes() {
    return indexes.stream().filter(Index::unique).toList();
  }

  public boolean isTemporary() {
    return persistence.isTemporary();
  }

  @Override
  public ObjectKind kind() {
    return query == null ? ObjectKind.TABLE : ObjectKind.MATERIALIZED_VIEW;
  }

  @Override
  public List<Part> parts() {
    return Stream.<Part>concat(constraints.stream(), indexes.stream()).toList();
  }

  @Override
  public List<Dependency> dependencies() {
    List<Dependency> all = new ArrayList<>();
    for (StoredColumn column : columns) {
      Address whole = Address.ofColumn(oid, column.id());
      Dependency.onType(whole, column.type()).forEach(all::add);
      ColumnDefault value = columnDefaults.get(column.id());
      if (value != null && !value.isIdentity()) {
        Address dependent = value.isGenerated() ? whole : Address.ofDefault(oid, column.id());
        value
            .expression()
            .uses()
            .forEach(on -> all.add(new Dependency(dependent, on, Dependency.Kind.NORMAL)));
      }
    }
    if (query != null) {
      query.uses().forEach(on -> all.add(Dependency.normal(oid, on)));
    }
    return all;
  }

  @Override
  public Optional<CatalogObject> without(Address piece) {
    if (piece.oid() != oid) {
      return Optional.of(edit().removePart(piece.oid()).build());
    } else if (piece.isDefault()) {
      return Optional.of(edit().setDefault(piece.column(), null).build());
    }
    return query == null
        ? Optional.of(edit().removeColumn(piece.column()).build())
        : Optional.empty();
  }

  /** Refuses to change the type of a column that a view reads. */
  public void requireRetypable(StoredColumn column, Catalog catalog) {
    Address address = Address.ofColumn(oid, column.id());
    for (CatalogObject dependent : catalog.dependents(oid)) {
      if (dependent instanceof SchemaObject
          && dependent.oid() != oid
          && dependent.dependencies().stream().anyMatch(need -> need.on().equals(address))) {
        throw SqlError.of(
                SqlState.FEATURE_NOT_SUPPORTED,
                "cannot alter type of a column used by a view or rule")
            .detail(
                "rule _RETURN on %s %s depends on column \"%s\"",
                dependent.kind(), dependent.name(), column.name());
      }
    }
  }

  @Override
  public void check(Catalog catalog) {
    SchemaObject.super.check(catalog);
    for (StoredColumn column : columns) {
      if (column.type().contains(part -> part.kind().isReference())) {
        throw SqlError.unsupported("storing values of type " + column.type())
            .hint("Store them as type oid.");
      }
    }
  }
}
