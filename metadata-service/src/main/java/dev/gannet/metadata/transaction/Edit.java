package dev.gannet.metadata.transaction;

import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Version;
import java.util.List;

/** One change that a transaction has made. */
sealed interface Edit {
  record Create(CatalogObject object) implements Edit {}

  record CreateTogether(List<CatalogObject> objects, Version unchangedSince) implements Edit {}

  record Replace(CatalogObject old, CatalogObject replacement) implements Edit {}

  /** Of whole objects, or with a {@code column} other than 0, of that column. */
  record Drop(
      List<CatalogObject> objects,
      int column,
      boolean ifExists,
      boolean cascade,
      List<String> searchPath)
      implements Edit {}

  /** Changes no definition, but says that rows were written for this one. */
  record Write(Table table, long storage) implements Edit {}
}
