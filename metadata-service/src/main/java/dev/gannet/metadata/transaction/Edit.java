package dev.gannet.metadata.transaction;

import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.View;
import java.util.List;

/** One change that a transaction has made. */
sealed interface Edit {
  record Create(CatalogObject object) implements Edit {}

  record Replace(View old, View replacement) implements Edit {}

  record Drop(
      List<CatalogObject> objects, boolean ifExists, boolean cascade, List<String> searchPath)
      implements Edit {}

  record Append(Table table, long storage, List<StoredFile> files) implements Edit {}
}
