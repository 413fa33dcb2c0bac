package dev.gannet.metadata;

import dev.gannet.core.storage.DataFile;
import java.util.List;

/**
 * A SQL transaction: a snapshot, plus its own changes, which nobody else sees until {@link
 * #commit}. It may stay open for any time, and holds no lock. One thread uses it at a time; calls
 * may block, and fail with PostgreSQL's errors. A change that fails leaves nothing behind.
 *
 * <p>The first read takes the snapshot, which stays until {@link #refreshSnapshot}.
 */
public interface Transaction extends CatalogEdits, AutoCloseable {
  /** Sees every commit so far. READ COMMITTED calls this before each statement. */
  void refreshSnapshot();

  /** The last commit in the snapshot that changed the catalog. */
  Version catalogVersion();

  /** Whether it has DDL of its own, so that {@link #catalogVersion} does not describe it. */
  boolean hasCatalogChanges();

  TableContents contents(Table table);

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
