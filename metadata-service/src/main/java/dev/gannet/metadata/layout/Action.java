package dev.gannet.metadata.layout;

import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.StoredFile;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** One step in a storage's log. */
public sealed interface Action {
  /** Whether a log entry changes what the table holds, which a compaction does not. */
  static boolean changesRows(List<Action> change) {
    return change.stream().anyMatch(action -> !(action instanceof Compact));
  }

  /** Adds a file, which may come with deleted rows. */
  record AddFile(StoredFile file) implements Action {}

  /** Deletes live rows. A file that has none left leaves the storage. */
  record DeleteRows(long file, RoaringBitmap positions) implements Action {}

  /**
   * Replaces files by others with the same rows: the inputs' rows, in order and without those
   * skipped, are the outputs' rows in order. That is the map from old addresses to new ones.
   */
  record Compact(List<Input> inputs, List<StoredFile> outputs) implements Action {
    /** Checks that the outputs have as many rows as the inputs have live ones. */
    public static Compact of(List<StoredFile> inputs, List<StoredFile> outputs) {
      long read = inputs.stream().mapToLong(StoredFile::liveRows).sum();
      long written = outputs.stream().mapToLong(file -> file.data().rows()).sum();
      if (read != written || inputs.isEmpty()) {
        throw SqlError.internal("a compaction made %d rows of %d", written, read);
      }
      return new Compact(
          inputs.stream()
              .map(file -> new Input(file.id(), file.data().rows(), file.deleted()))
              .toList(),
          outputs);
    }

    /** A file as the compactor read it, skipping the rows that were deleted by then. */
    public record Input(long file, long rows, RoaringBitmap skipped) {}
  }
}
