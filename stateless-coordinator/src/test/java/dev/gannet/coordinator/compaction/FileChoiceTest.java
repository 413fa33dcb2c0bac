package dev.gannet.coordinator.compaction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.InlineRows;
import dev.gannet.metadata.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

class FileChoiceTest {
  private final List<StoredFile> files = new ArrayList<>();
  private long lastId;

  private StoredFile file(int rows, int bucket) {
    DataFile.Format format =
        rows <= InlineRows.MAX_ROWS ? DataFile.Format.INLINE : DataFile.Format.PARQUET;
    return new StoredFile(
        ++lastId, new DataFile("f", format, bucket, 20L * rows, 0, List.of(rows), Map.of()));
  }

  /** Carries out a choice, and gives the rows that it rewrote. */
  private long compact(Effort effort) {
    long rewritten = 0;
    for (List<StoredFile> group : FileChoice.groups(files, effort)) {
      long rows = group.stream().mapToLong(StoredFile::liveRows).sum();
      files.removeAll(group);
      files.add(file((int) rows, group.getFirst().data().bucket()));
      rewritten += rows;
    }
    return rewritten;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 40, 3_000})
  void aStreamOfWritesLeavesFewFilesAndRewritesEachRowFewTimes(int mostRows) {
    Random random = new Random(mostRows);
    long written = 0;
    long rewritten = 0;
    while (written < 100_000) {
      for (int i = random.nextInt(20); i >= 0; i--) {
        files.add(file(1 + random.nextInt(mostRows), DataFile.NO_BUCKET));
        written += files.getLast().liveRows();
      }
      rewritten += compact(Effort.BUSY);
      assertThat(files).hasSizeLessThanOrEqualTo(64);
    }
    compact(Effort.QUIET);
    assertThat(files).hasSizeLessThanOrEqualTo(8);
    assertThat(compact(Effort.QUIET)).isZero();
    assertThat(rewritten).isLessThan(12 * written);
  }

  @Test
  void onlyVacuumTouchesLargeFilesWithFewDeletesAndBucketsStayApart() {
    StoredFile full = file(2_000_000, 0);
    StoredFile nibbled = file(2_000_000, 0).without(RoaringBitmap.bitmapOfRange(0, 20_000));
    List<StoredFile> halves = List.of(file(500_000, 1), file(500_000, 1));
    files.addAll(List.of(full, halves.get(0), nibbled, file(500_000, 2), halves.get(1)));
    assertThat(FileChoice.groups(files, Effort.QUIET)).isEmpty();
    assertThat(FileChoice.groups(files, Effort.THOROUGH)).containsExactly(List.of(nibbled), halves);
    assertThat(FileChoice.groups(files, Effort.FULL)).hasSize(4);
  }
}
