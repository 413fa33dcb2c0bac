package dev.gannet.metadata;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.sequence.SequenceCounters;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The changes that a transaction can make to the catalog. Each is checked at once, and again at
 * commit against what others have committed since. One that fails leaves nothing behind.
 */
public interface CatalogEdits extends Catalog {
  /** The catalog as it is at this moment, for any thread to read. */
  Catalog frozen();

  /** The epoch of the process, whose end is that of its temporary objects. */
  long epoch();

  /** What happens to these does not wait for the commit, and is not rolled back. */
  SequenceCounters sequences();

  int newOid();

  /** The id of an empty storage. */
  long newStorage();

  /** Adds an object, with its parts. Its name must be free, and what it depends on must exist. */
  <T extends CatalogObject> T create(T object);

  /**
   * Adds objects that may depend on each other. A parent comes before its children.
   *
   * @param unchangedSince for objects that come back, the commit that dropped them; otherwise
   *     {@link Version#END}
   */
  void createTogether(List<CatalogObject> objects, Version unchangedSince);

  /** Changes an object, which must still be as the caller saw it. */
  <T extends CatalogObject> T replace(T old, T replacement);

  /**
   * Drops objects together. A database always takes its contents with it.
   *
   * @param ifExists whether it is no error that another transaction drops some of them first
   * @param searchPath the schemas whose objects messages name without their schema
   * @return the notice that says what else {@code cascade} dropped, if anything
   */
  Optional<SqlError> drop(
      List<? extends CatalogObject> objects,
      boolean ifExists,
      boolean cascade,
      List<String> searchPath);

  /** Like {@link #drop}, for one column. */
  Optional<SqlError> dropColumn(
      Table table, StoredColumn column, boolean cascade, List<String> searchPath);

  /** Creates a database with the schema {@code public}. */
  default Database createDatabase(String name, int owner) {
    Database database = new Database(newOid(), name, owner);
    Schema schema = new Schema(newOid(), database.oid(), "public", owner);
    create(database);
    create(schema);
    return database;
  }

  default Schema createSchema(Database database, String name, int owner) {
    return create(new Schema(newOid(), database.oid(), name, owner));
  }

  /**
   * Creates an empty table without constraints.
   *
   * @param columns with distinct ids, usually from 1
   * @param defaults by column id
   */
  default Table createTable(
      Schema schema,
      String name,
      int owner,
      List<StoredColumn> columns,
      Map<Integer, ColumnDefault> defaults) {
    TableEditor table = Table.of(newOid(), schema.oid(), name, owner, columns, newStorage()).edit();
    defaults.forEach(table::setDefault);
    return create(table.build());
  }

  default View createView(Schema schema, String name, int owner, ViewDefinition definition) {
    return create(new View(newOid(), schema.oid(), name, owner, definition));
  }

  /** CREATE OR REPLACE VIEW of a view that exists: columns may only be added at the end. */
  default View replaceView(View view, ViewDefinition definition) {
    return replace(view, view.redefined(definition));
  }
}
