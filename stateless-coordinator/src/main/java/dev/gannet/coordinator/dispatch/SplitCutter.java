package dev.gannet.coordinator.dispatch;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.Positions;
import dev.gannet.core.storage.Split;
import dev.gannet.metadata.StoredFile;
import dev.gannet.resources.Demand;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Cuts a scan's files into splits, in their order. Rows that are all deleted make none. */
final class SplitCutter {
  /** A run of inline files ends at either size, so that no reply to an executor is large. */
  private static final int RUN_ROWS = 16_384;

  private static final int RUN_BYTES = 256 << 10;

  private final List<Demand.Read> reads = new ArrayList<>();
  private final List<StoredFile> run = new ArrayList<>();
  private long runRows;
  private long runBytes;

  /** Adds a file, of whose stored bytes the scan will read about so many. */
  void add(StoredFile file, double bytesToRead) {
    if (file.data().content() == null) {
      endRun();
      addRowGroups(file, bytesToRead);
      return;
    }
    run.add(file);
    runRows += file.data().rows();
    runBytes += file.data().bytes();
    if (runRows >= RUN_ROWS || runBytes >= RUN_BYTES) {
      endRun();
    }
  }

  List<Demand.Read> finish() {
    endRun();
    return reads;
  }

  private void addRowGroups(StoredFile file, double bytes) {
    DataFile data = file.data();
    double bytesPerRow = bytes / Math.max(1, data.rows());
    long firstRow = 0;
    for (int group = 0; group < data.rowGroups().size(); group++) {
      int rows = data.rowGroups().get(group);
      RoaringBitmap deleted = file.deleted().selectRange(firstRow, firstRow + rows);
      if (deleted.getLongCardinality() < rows) {
        Split split =
            new Split(
                file.id(),
                data.location(),
                data.bytes(),
                group,
                firstRow,
                rows,
                Positions.of(deleted),
                List.of());
        reads.add(new Demand.Read(split, Math.round(bytesPerRow * rows)));
      }
      firstRow += rows;
    }
  }

  private void endRun() {
    if (run.isEmpty()) {
      return;
    }
    List<Split.InlineFile> files = new ArrayList<>();
    RoaringBitmap deleted = new RoaringBitmap();
    int rows = 0;
    for (StoredFile file : run) {
      for (int position : file.deleted().toArray()) {
        deleted.add(rows + position);
      }
      files.add(
          new Split.InlineFile(
              file.id(), (int) file.data().rows(), requireNonNull(file.data().content())));
      rows += files.getLast().rows();
    }
    StoredFile first = run.getFirst();
    reads.add(
        new Demand.Read(
            new Split(
                first.id(),
                first.data().location(),
                runBytes,
                0,
                0,
                rows,
                Positions.of(deleted),
                files),
            runBytes));
    run.clear();
    runRows = 0;
    runBytes = 0;
  }
}
