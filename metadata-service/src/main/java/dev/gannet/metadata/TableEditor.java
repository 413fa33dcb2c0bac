package dev.gannet.metadata;

import dev.gannet.core.storage.StoredColumn;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a changed copy of a table, whose parts agree with it and whose schema version is right. */
public final class TableEditor {
  private final Table old;
  private final Map<Integer, StoredColumn> columns = new LinkedHashMap<>();
  private final Map<Integer, ColumnDefault> defaults;
  private final Map<Integer, CatalogObject.Part> parts = new LinkedHashMap<>();
  private int schema;
  private String name;
  private int owner;
  private int lastColumnId;
  private List<Long> storages;
  private Map<String, String> options;
  private Table.Persistence persistence;
  private @Nullable StoredSql query;
  private boolean unpopulated;

  /** Whether a row that fitted the old definition may not fit the new. */
  private boolean stricter;

  TableEditor(Table old) {
    this.old = old;
    old.columns().forEach(column -> columns.put(column.id(), column));
    old.parts().forEach(part -> parts.put(part.oid(), part));
    defaults = new HashMap<>(old.columnDefaults());
    schema = old.schema();
    name = old.name();
    owner = old.owner();
    lastColumnId = old.lastColumnId();
    storages = old.storages();
    options = old.options();
    persistence = old.persistence();
    query = old.query();
    unpopulated = old.unpopulated();
  }

  public TableEditor name(String newName) {
    name = newName;
    return this;
  }

  public TableEditor schema(int newSchema) {
    schema = newSchema;
    return this;
  }

  public TableEditor owner(int role) {
    owner = role;
    return this;
  }

  public TableEditor storages(List<Long> ids) {
    storages = ids;
    return this;
  }

  public TableEditor options(Map<String, String> all) {
    options = all;
    return this;
  }

  public TableEditor persistence(Table.Persistence newPersistence) {
    persistence = newPersistence;
    return this;
  }

  public TableEditor materialize(StoredSql sql, boolean populated) {
    query = sql;
    unpopulated = !populated;
    return this;
  }

  /** Replaces the column with this id, or adds it at the end. */
  public TableEditor putColumn(StoredColumn column) {
    StoredColumn before = columns.put(column.id(), column);
    stricter |=
        before == null
            ? column.notNull()
            : !before.type().equals(column.type()) || (column.notNull() && !before.notNull());
    lastColumnId = Math.max(lastColumnId, column.id());
    return this;
  }

  /** Dropping through the catalog also removes what depends on the column. */
  TableEditor removeColumn(int id) {
    columns.remove(id);
    defaults.remove(id);
    for (Index index : old.indexes()) {
      if (index.constraint() != 0 && index.included().contains(id)) {
        removePart(index.constraint()).removePart(index.oid());
      }
    }
    return this;
  }

  public TableEditor setDefault(int column, @Nullable ColumnDefault value) {
    if (value == null) {
      defaults.remove(column);
    } else {
      defaults.put(column, value);
      stricter |= value.isGenerated();
    }
    return this;
  }

  /** Replaces the constraint or index with this OID, or adds it. */
  public TableEditor putPart(CatalogObject.Part part) {
    boolean enforced = !(part instanceof Index index) || index.unique();
    stricter |= parts.put(part.oid(), part) == null && enforced;
    if (part instanceof Constraint constraint && constraint.type() == Constraint.Type.NOT_NULL) {
      setNotNull(constraint, true);
    }
    return this;
  }

  TableEditor removePart(int oid) {
    if (parts.remove(oid) instanceof Constraint gone && gone.type() == Constraint.Type.NOT_NULL) {
      setNotNull(gone, false);
    }
    return this;
  }

  private void setNotNull(Constraint constraint, boolean notNull) {
    columns.computeIfPresent(
        constraint.columns().getFirst(), (_, column) -> column.withNotNull(notNull));
  }

  public Table build() {
    List<Index> indexes =
        partsOf(Index.class).stream()
            .map(index -> index.schema() == schema ? index : Copies.inSchema(index, schema))
            .toList();
    return new Table(
        old.oid(),
        schema,
        name,
        owner,
        List.copyOf(columns.values()),
        defaults,
        lastColumnId,
        old.schemaVersion() + (stricter ? 1 : 0),
        storages,
        partsOf(Constraint.class),
        indexes,
        options,
        persistence,
        query,
        unpopulated);
  }

  private <T> List<T> partsOf(Class<T> type) {
    return parts.values().stream().filter(type::isInstance).map(type::cast).toList();
  }
}
