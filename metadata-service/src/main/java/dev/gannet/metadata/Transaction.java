package dev.gannet.metadata;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A SQL transaction: a snapshot, plus its own changes, which nobody else sees until {@link
 * #commit}. It may stay open for any time, and holds no lock. One thread uses it at a time; calls
 * may block, and fail with PostgreSQL's errors. A change that fails leaves nothing behind.
 *
 * <p>The first read takes the snapshot, which stays until {@link #refreshSnapshot}.
 */
public interface Transaction extends Catalog, AutoCloseable {
  /** Sees every commit so far. READ COMMITTED calls this before each statement. */
  void refreshSnapshot();

  /** The last commit in the snapshot that changed the catalog. */
  Version catalogVersion();

  /** Whether it has DDL of its own, so that {@link #catalogVersion} does not describe it. */
  boolean hasCatalogChanges();

  TableContents contents(Table table);

  /** Creates a database with the schema {@code public}. */
  Database createDatabase(String name, int owner);

  Schema createSchema(Database database, String name, int owner);

  /**
   * Creates an empty table.
   *
   * @param columns with distinct ids, usually from 1
   * @param defaults SQL text, by column id
   */
  Table createTable(
      Schema schema,
      String name,
      int owner,
      List<StoredColumn> columns,
      Map<Integer, String> defaults);

  View createView(Schema schema, String name, int owner, ViewDefinition definition);

  /** CREATE OR REPLACE VIEW of a view that exists: columns may only be added at the end. */
  View replaceView(View view, ViewDefinition definition);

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

  /** A new prefix for the locations of the files that one statement writes to a table. */
  String writePrefix(Table table);

  /** Adds durable files, written under a {@link #writePrefix}, to a table. */
  void append(Table table, List<DataFile> files);

  /**
   * Checks the changes against what others have committed, and publishes all or none. It returns
   * once they are durable. Either way the transaction is over.
   */
  void commit();

  /** Rolls back, unless the transaction is over. It never fails. */
  @Override
  void close();
}
