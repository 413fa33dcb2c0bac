package dev.gannet.metadata.transaction;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.InlineRows;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.metadata.StoredFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Makes one inline file of several, without an executor. */
final class InlineMerge {
  private InlineMerge() {}

  /** The newest files, oldest first, that are inline and fit in one such. */
  static List<StoredFile> mergeable(Collection<StoredFile> newestFirst) {
    List<StoredFile> chosen = new ArrayList<>();
    long rows = 0;
    long bytes = 0;
    for (StoredFile file : newestFirst) {
      rows += file.liveRows();
      bytes += file.data().bytes();
      if (file.data().content() == null
          || rows > InlineRows.MAX_ROWS
          || bytes > InlineRows.MAX_BYTES
          || (!chosen.isEmpty() && file.data().bucket() != chosen.getFirst().data().bucket())) {
        break;
      }
      chosen.add(file);
    }
    return chosen.reversed();
  }

  /** The files' live rows, in order. */
  static DataFile merge(List<StoredFile> files, List<StoredColumn> columns) {
    Vector[] vectors = columns.stream().map(column -> merge(files, column)).toArray(Vector[]::new);
    int rows = (int) files.stream().mapToLong(StoredFile::liveRows).sum();
    DataFile first = files.getFirst().data();
    return InlineRows.file(first.location(), first.bucket(), columns, new Batch(vectors, rows));
  }

  private static Vector merge(List<StoredFile> files, StoredColumn column) {
    VectorBuilder values = VectorBuilder.of(column.type());
    for (StoredFile file : files) {
      Optional<FlatVector> stored =
          InlineRows.column(requireNonNull(file.data().content()), column);
      for (int row = 0; row < file.data().rows(); row++) {
        if (!file.deleted().contains(row)) {
          values.addValue(stored.isPresent() ? stored.get().get(row) : column.missing());
        }
      }
    }
    return values.build();
  }
}
