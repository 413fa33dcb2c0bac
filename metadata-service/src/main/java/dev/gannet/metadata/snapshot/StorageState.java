package dev.gannet.metadata.snapshot;

import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.layout.Action;
import dev.gannet.metadata.layout.ChangeCodec;
import dev.gannet.metadata.layout.Checkpoint;
import dev.gannet.metadata.layout.Payloads;
import dev.gannet.metadata.layout.Timeline;
import java.util.List;
import java.util.Map;

/**
 * A storage's files after one commit.
 *
 * @param version of the last commit that changed it
 * @param rowsVersion of the last commit that changed its rows, which compaction does not
 * @param files by id, in the table's order
 */
public record StorageState(Version version, Version rowsVersion, Map<Long, StoredFile> files) {

  /** The state that a checkpoint holds. */
  public static StorageState of(Checkpoint checkpoint, Payloads payloads) {
    FileList files = new FileList(Map.of());
    for (Checkpoint.Segment segment : checkpoint.segments()) {
      ChangeCodec.decode(payloads.load(segment.payload())).forEach(files::apply);
    }
    return new StorageState(checkpoint.version(), checkpoint.rowsVersion(), files.finish());
  }

  /** The state after the next entries of the log. */
  StorageState after(List<Timeline.Entry> changes, Payloads payloads) {
    if (changes.isEmpty()) {
      return this;
    }
    FileList changed = new FileList(files);
    Version rowsChanged = rowsVersion;
    for (Timeline.Entry change : changes) {
      List<Action> actions = ChangeCodec.decode(payloads.load(change.value()));
      actions.forEach(changed::apply);
      rowsChanged = Action.changesRows(actions) ? change.version() : rowsChanged;
    }
    return new StorageState(changes.getLast().version(), rowsChanged, changed.finish());
  }
}
