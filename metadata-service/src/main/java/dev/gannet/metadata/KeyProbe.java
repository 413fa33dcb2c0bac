package dev.gannet.metadata;

import java.util.List;

/** Looks, during a commit, for unique keys that another transaction has added meanwhile. */
public interface KeyProbe {
  /**
   * Throws if a live row of {@code own} has the key of a live row of {@code others}. It may run
   * several times, and may read through the transaction, but not change it.
   *
   * @param table as it will be committed
   * @param own the files that this transaction adds; not empty
   * @param others committed files that no probe has seen; not empty
   */
  void check(Table table, List<StoredFile> own, List<StoredFile> others);
}
