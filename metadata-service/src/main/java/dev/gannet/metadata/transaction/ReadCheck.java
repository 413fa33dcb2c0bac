package dev.gannet.metadata.transaction;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Timeline;
import dev.gannet.metadata.snapshot.CatalogSnapshot;
import dev.gannet.metadata.snapshot.Snapshot;
import java.util.List;
import java.util.stream.Stream;

/**
 * A table whose rows a transaction's changes rest on, so that it must not commit if they have
 * changed.
 *
 * @param snapshot the one that they were read in
 */
record ReadCheck(Table table, Version snapshot, CatalogSnapshot catalog) {
  ReadCheck(Table table, Snapshot snapshot) {
    this(table, snapshot.version(), snapshot.catalog());
  }

  /** Fails if the rows are not the same in a later snapshot. Compaction leaves them the same. */
  void validate(Snapshot later) {
    if (later.version().equals(snapshot)) {
      return;
    }
    if (!storages(catalog).equals(storages(later.catalog()))
        || table.storages().stream()
            .anyMatch(storage -> later.storage(storage).rowsVersion().compareTo(snapshot) > 0)) {
      throw SqlError.of(
              SqlState.SERIALIZATION_FAILURE,
              "could not serialize access due to read/write dependencies among transactions")
          .detail("Another transaction changed table \"%s\" after this one read it.", table.name())
          .hint("The transaction might succeed if retried.");
    }
  }

  /** What must stay as it is between the validation and the commit. */
  Stream<Timeline> guards() {
    return Stream.concat(
        Stream.of(KeySpace.OBJECT.timeline(table.oid())),
        table.storages().stream().map(storage -> KeySpace.LOG.timeline(storage)));
  }

  private List<Long> storages(CatalogSnapshot in) {
    return in.definition(table.oid()).map(found -> ((Table) found).storages()).orElse(List.of());
  }
}
