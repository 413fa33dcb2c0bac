package dev.gannet.metadata;

import java.util.Arrays;

/**
 * How a table is locked. The first eight are PostgreSQL's, with its conflicts. Where PostgreSQL
 * would lock rows, a mode here locks all the table's rows at once.
 */
public enum LockMode {
  // A mode's number is stored. The conflicts are with the numbers of the first eight.
  ACCESS_SHARE(1, "AccessShareLock", 8),
  ROW_SHARE(2, "RowShareLock", 7, 8),
  ROW_EXCLUSIVE(3, "RowExclusiveLock", 5, 6, 7, 8),
  SHARE_UPDATE_EXCLUSIVE(4, "ShareUpdateExclusiveLock", 4, 5, 6, 7, 8),
  SHARE(5, "ShareLock", 3, 4, 6, 7, 8),
  SHARE_ROW_EXCLUSIVE(6, "ShareRowExclusiveLock", 3, 4, 5, 6, 7, 8),
  EXCLUSIVE(7, "ExclusiveLock", 2, 3, 4, 5, 6, 7, 8),
  ACCESS_EXCLUSIVE(8, "AccessExclusiveLock", 1, 2, 3, 4, 5, 6, 7, 8),
  /** SELECT FOR SHARE: {@link #ROW_SHARE}, and a shared lock on the rows. */
  FOR_SHARE(9, "RowShareLock"),
  /** SELECT FOR UPDATE: {@link #ROW_SHARE}, and an exclusive lock on the rows. */
  FOR_UPDATE(10, "RowShareLock"),
  /** Changing or deleting rows: {@link #ROW_EXCLUSIVE}, and an exclusive lock on the rows. */
  UPDATE(11, "RowExclusiveLock"),
  /** Keeps compactors from doing the same work. It conflicts only with itself. */
  COMPACTION(12, "CompactionLock"),
  /** A turn to commit to a table with unique keys. It blocks no statement. */
  COMMIT(13, "CommitLock"),
  /** Waits for {@link #COMMIT}, and holds up only that. */
  AFTER_COMMIT(14, "CommitShareLock");

  private final int number;
  private final String displayName;
  private final int conflicts;

  LockMode(int number, String displayName, int... conflicts) {
    this.number = number;
    this.displayName = displayName;
    this.conflicts = Arrays.stream(conflicts).map(other -> 1 << other).sum();
  }

  public int number() {
    return number;
  }

  /** PostgreSQL's name for the lock on the table as a whole. */
  public String displayName() {
    return displayName;
  }

  public boolean conflictsWith(LockMode other) {
    if (this == COMPACTION) {
      return other == this;
    } else if (this == COMMIT || this == AFTER_COMMIT) {
      return other == COMMIT || (this == COMMIT && other == AFTER_COMMIT);
    }
    return (onTable().conflicts & (1 << other.onTable().number)) != 0
        || (locksRows() && other.locksRows() && (this != FOR_SHARE || other != FOR_SHARE));
  }

  /** Whether whoever holds this mode keeps out all that the other mode would. */
  public boolean covers(LockMode other) {
    return this == other
        || Arrays.stream(values())
            .allMatch(third -> conflictsWith(third) || !other.conflictsWith(third));
  }

  public boolean locksRows() {
    return this != onTable();
  }

  private LockMode onTable() {
    return switch (this) {
      case FOR_SHARE, FOR_UPDATE -> ROW_SHARE;
      case UPDATE -> ROW_EXCLUSIVE;
      default -> this;
    };
  }
}
