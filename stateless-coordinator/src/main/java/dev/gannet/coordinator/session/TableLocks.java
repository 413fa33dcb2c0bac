package dev.gannet.coordinator.session;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Isolation;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;

/**
 * Takes the locks that a running statement needs. A statement locks before it reads or changes
 * anything: under READ COMMITTED each new lock gives it a new snapshot, and if the catalog has
 * changed by then, {@link StaleBinding} starts it over.
 */
public final class TableLocks {
  private final SessionTransaction transaction;

  TableLocks(SessionTransaction transaction) {
    this.transaction = transaction;
  }

  public void lock(CatalogObject object, LockMode mode) {
    acquire(object, mode, true);
  }

  /**
   * Makes those who would create an object of one name take turns, so that IF NOT EXISTS finds the
   * first one's. The lock is on a hash of the name, which as a negative number is no object's OID.
   */
  public void forName(int parent, String name) {
    int key = (31 * name.hashCode() + parent) | Integer.MIN_VALUE;
    Transaction metadata = transaction.metadata();
    if (!metadata.isOwn(parent) && !metadata.holds(key, LockMode.EXCLUSIVE)) {
      metadata.lock(key, LockMode.EXCLUSIVE, true);
      transaction.refreshAfterLock();
    }
  }

  /** Says whether the lock could be had without waiting. */
  public boolean tryLock(CatalogObject object, LockMode mode) {
    return acquire(object, mode, false);
  }

  /** For UPDATE, DELETE and MERGE, which queue for the table. */
  public void forUpdate(Table table) {
    lock(table, LockMode.UPDATE);
  }

  /**
   * For ON CONFLICT, which also waits for plain inserts, since their keys decide what it does. Two
   * transactions that have both inserted would deadlock on that, so they take their chance at
   * commit.
   */
  public void forUpsert(Table table) {
    boolean hasInserted = transaction.metadata().holds(table.oid(), LockMode.ROW_EXCLUSIVE);
    lock(table, hasInserted ? LockMode.UPDATE : LockMode.SHARE_ROW_EXCLUSIVE);
  }

  /** For INSERT and COPY, which make DDL wait, but not each other. */
  public void forAppend(Table table) {
    lock(table, LockMode.ROW_EXCLUSIVE);
  }

  /**
   * For an INSERT that takes less time than its lock would. If it is a transaction by itself, it
   * queues only when somebody's lock is in its way.
   */
  public void forSmallAppend(Table table) {
    if (transaction.isBlock()
        || (!table.isTemporary() && transaction.metadata().mustWaitToAppend(table.oid()))) {
      forAppend(table);
    } else {
      transaction.noteAppendWithoutLock();
    }
  }

  /**
   * For SELECT FOR UPDATE and FOR SHARE. With a snapshot from before the lock, it fails if any row
   * has changed, because which rows are meant is not known.
   */
  public void forRows(Table table, LockMode mode, boolean wait) {
    if (!acquire(table, mode, wait)) {
      throw SqlError.of(
          SqlState.LOCK_NOT_AVAILABLE,
          "could not obtain lock on row in relation \"%s\"",
          table.name());
    } else if (transaction.isolation() != Isolation.READ_COMMITTED) {
      transaction.metadata().requireNoLaterDeletes(table);
    }
  }

  private boolean acquire(CatalogObject object, LockMode mode, boolean wait) {
    Transaction metadata = transaction.metadata();
    if (metadata.holds(object.oid(), mode)
        || (object instanceof Table table && table.isTemporary())
        || metadata.isOwn(object.oid())) {
      return true;
    } else if (!metadata.lock(object.oid(), mode, wait)) {
      return false;
    }
    transaction.refreshAfterLock();
    return true;
  }
}
