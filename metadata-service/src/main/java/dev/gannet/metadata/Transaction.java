package dev.gannet.metadata;

import dev.gannet.core.storage.DataFile;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/**
 * A SQL transaction: a snapshot, plus its own changes, which nobody else sees until {@link
 * #commit}. It may stay open for any time. One thread uses it at a time; calls may block, and fail
 * with PostgreSQL's errors. A change that fails leaves nothing behind.
 *
 * <p>The first read takes the snapshot, which stays until {@link #refreshSnapshot}. No change needs
 * a lock to be safe: locks only turn the failures of a commit into waits.
 */
public interface Transaction extends CatalogEdits, AutoCloseable {
  /** At first {@code READ_COMMITTED}. */
  void setIsolation(Isolation isolation);

  /** At first {@link LockWaiter#PATIENT}. */
  void setWaiter(LockWaiter waiter);

  /** Sees every commit so far. READ COMMITTED calls this before each statement. */
  void refreshSnapshot();

  /** The last commit in the snapshot that changed the catalog. */
  Version catalogVersion();

  /** Whether it has DDL of its own, so that {@link #catalogVersion} does not describe it. */
  boolean hasCatalogChanges();

  /** Rises with each change, and falls with {@link #rollbackTo}. */
  int changeCount();

  TableContents contents(Table table);

  History history();

  /** A new prefix for the locations of the files that one statement writes to a table. */
  String writePrefix(Table table);

  /** Adds files to a table: inline ones, or durable ones written under a {@link #writePrefix}. */
  void append(Table table, List<DataFile> files);

  /** Adds another storage's files, with their ids and deletes, to a table whose storage is new. */
  void share(Table table, List<StoredFile> files);

  /**
   * Deletes live rows of {@link #contents}. If another transaction deletes one of them first, this
   * call or the commit fails with {@code 40001}.
   *
   * @param rows positions by file id, which the caller must not change afterwards
   */
  void delete(Table table, Map<Long, RoaringBitmap> rows);

  /**
   * Keeps its own inline files few, so that each of many small statements costs as little as the
   * first. Their rows get new addresses, so this belongs between statements.
   */
  void mergeSmallWrites();

  /**
   * Says that the table's unique keys have been checked against the snapshot, and how to check them
   * against whatever is added between that and the commit.
   */
  void probeAtCommit(Table table, KeyProbe probe);

  /**
   * Must come before rows of some files of {@link #contents} are copied, be it by an update, a
   * rewrite or a clone. It runs the commit's probe early, since that would not find a key that has
   * moved among the transaction's own.
   */
  void probeBeforeCopying(Table table, Collection<Long> files);

  /** The {@link #contents}, for a caller that copies them all. */
  default List<StoredFile> filesToCopy(Table table) {
    List<StoredFile> files = contents(table).files();
    probeBeforeCopying(table, files.stream().map(StoredFile::id).toList());
    return files;
  }

  /**
   * Makes the commit fail with {@code 40001} if others change the table's rows after the snapshot.
   */
  void requireUnchanged(Table table);

  /**
   * Fails with {@code 40001} if others have deleted or updated any of its rows since the snapshot.
   */
  void requireNoLaterDeletes(Table table);

  /**
   * Replaces files of {@link #contents} by others that hold their live rows, in the same order. It
   * must be the transaction's only write to the table. No writer fails for it; it fails with {@code
   * 40001} if another compaction takes one of the inputs first.
   */
  void compact(Table table, List<StoredFile> inputs, List<DataFile> outputs);

  /**
   * Locks an object until the transaction ends, or rolls back to before now. It does not refresh
   * the snapshot.
   *
   * @return whether it has the lock, which without {@code wait} it may not
   */
  boolean lock(int oid, LockMode mode, boolean wait);

  /** Whether it has this lock or a stronger one. */
  boolean holds(int oid, LockMode mode);

  /** Whether an append without a lock would have to wait, at its commit, for another's lock. */
  boolean mustWaitToAppend(int oid);

  /** Whether it created an object, which nobody else can therefore see or lock. */
  boolean isOwn(int oid);

  Savepoint savepoint();

  /**
   * Undoes the changes and frees the locks since a savepoint, which stays valid. It never fails.
   */
  void rollbackTo(Savepoint savepoint);

  /**
   * Checks the changes against what others have committed, and publishes all or none. It returns
   * once they are durable. Either way the transaction is over.
   */
  void commit();

  /** Rolls back, unless the transaction is over. It never fails. */
  @Override
  void close();
}
