package dev.gannet.metadata.snapshot;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.layout.Action;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** A storage's files while the actions of its log are applied to them. */
final class FileList {
  private final SequencedMap<Long, StoredFile> files;

  FileList(Map<Long, StoredFile> start) {
    files = new LinkedHashMap<>(start);
  }

  /** The files by id, in the table's order. The list must not be used afterwards. */
  Map<Long, StoredFile> finish() {
    return Collections.unmodifiableMap(files);
  }

  void apply(Action action) {
    switch (action) {
      case Action.AddFile(StoredFile file) -> files.put(file.id(), file);
      case Action.DeleteRows(long file, RoaringBitmap positions) -> delete(file, positions);
      case Action.Compact compaction -> compact(compaction);
    }
  }

  private void delete(long id, RoaringBitmap positions) {
    StoredFile file = files.get(id);
    if (file == null) {
      throw SqlError.of(
          SqlState.DATA_CORRUPTED, "a table's log deletes from the unknown file %d", id);
    }
    StoredFile rest = file.without(positions);
    if (rest.liveRows() == 0) {
      files.remove(id);
    } else {
      files.put(id, rest);
    }
  }

  /**
   * Rows that were deleted while the compactor worked are deleted from its outputs here, so it has
   * no conflict with writers to lose. An input that is gone had all its rows deleted, since two
   * compactions of one file never both commit.
   */
  private void compact(Action.Compact compaction) {
    Map<Long, RoaringBitmap> deletedSince = new HashMap<>();
    for (Action.Compact.Input input : compaction.inputs()) {
      StoredFile now = files.get(input.file());
      RoaringBitmap deleted =
          now == null ? RoaringBitmap.bitmapOfRange(0, input.rows()) : now.deleted();
      deletedSince.put(input.file(), RoaringBitmap.andNot(deleted, input.skipped()));
    }
    // The outputs take the place of the first input, which keeps rows in the order of insertion.
    // Inputs are mostly among the last files, so only the end of a long list is touched.
    long present = deletedSince.keySet().stream().filter(files::containsKey).count();
    if (present == 0) {
      return;
    }
    Deque<StoredFile> following = new ArrayDeque<>();
    while (present > 0) {
      StoredFile file = files.pollLastEntry().getValue();
      if (deletedSince.containsKey(file.id())) {
        present--;
      } else {
        following.push(file);
      }
    }
    Stream.concat(compaction.outputs().stream(), following.stream())
        .forEach(file -> files.put(file.id(), file));
    new AddressMap(compaction).translate(deletedSince).forEach(this::delete);
  }
}
