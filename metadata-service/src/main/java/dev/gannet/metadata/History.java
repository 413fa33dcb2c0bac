package dev.gannet.metadata;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The committed past, as far as it is retained. What it gives stays readable until its transaction
 * ends.
 */
public interface History {
  /** The whole cluster at one version. */
  interface Past extends Catalog {
    Version version();

    /**
     * The files of one of this catalog's tables. Fails with {@code 72000} if they are not retained.
     */
    List<StoredFile> files(Table table);

    /**
     * Fails with {@code 72000} if this is further back than a table, which need not be in it,
     * retains.
     */
    void requireRetained(Table table);
  }

  /** An object that can be undropped, the commit that dropped it, and the cluster just before. */
  record Dropped(CatalogObject object, Version version, Past before) {}

  /**
   * One commit to a table.
   *
   * @param table as the commit left it, or before it dropped it
   * @param time the earliest at which {@link #at} shows the commit
   */
  record Change(
      Table table,
      Version version,
      Instant time,
      Operation operation,
      long rowsAdded,
      long rowsDeleted,
      long filesAdded) {}

  /** What a commit did to a table, all told. */
  enum Operation {
    CREATE,
    ALTER,
    DROP,
    UNDROP,
    /** It left no rows. */
    TRUNCATE,
    /** It replaced all rows. */
    REPLACE,
    INSERT,
    DELETE,
    /** It both deleted and added rows. */
    UPDATE,
    COMPACT
  }

  /**
   * A time always gives the same version within a transaction. Fails if it is in the future, or is
   * not retained.
   */
  Past at(Instant time);

  /**
   * Of the retained objects of a kind that had this name when they were dropped, the last to go.
   */
  Optional<Dropped> lastDropped(int parent, ObjectKind kind, String name);

  /**
   * The retained commits to the tables of a database's schemas, dropped tables included, oldest
   * first for each.
   */
  List<Change> changes(Database database);
}
