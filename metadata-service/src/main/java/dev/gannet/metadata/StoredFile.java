package dev.gannet.metadata;

import dev.gannet.core.storage.DataFile;
import org.roaringbitmap.RoaringBitmap;

/**
 * A file of one version of a table. A row's address is the file's id, which is never reused, and
 * its position.
 *
 * @param deleted the positions whose rows are gone. It is shared, so nobody may change it.
 */
public record StoredFile(long id, DataFile data, RoaringBitmap deleted) {
  private static final RoaringBitmap NONE = new RoaringBitmap();

  public StoredFile(long id, DataFile data) {
    this(id, data, NONE);
  }

  public long liveRows() {
    return data.rows() - deleted.getLongCardinality();
  }

  /** The same file, with these rows deleted too. */
  public StoredFile without(RoaringBitmap positions) {
    return new StoredFile(id, data, RoaringBitmap.or(deleted, positions));
  }
}
