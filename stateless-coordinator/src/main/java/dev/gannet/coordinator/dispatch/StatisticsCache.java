package dev.gannet.coordinator.dispatch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.gannet.coordinator.optimizer.TableStatistics;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Sums tables' file statistics. A table that has only grown costs just its new files. */
final class StatisticsCache {
  /** Each holds a sketch of about 1 kB. */
  private static final int MAX_COLUMNS = 50_000;

  private record Key(int table, List<StoredColumn> columns) {}

  private final Cache<Key, Sum> sums =
      Caffeine.newBuilder()
          .maximumWeight(MAX_COLUMNS)
          .weigher((Key key, Sum _) -> 1 + key.columns().size())
          .executor(Runnable::run)
          .build();

  TableStatistics of(Table table, List<StoredFile> files) {
    return sums.get(new Key(table.oid(), table.columns()), key -> new Sum(key.columns())).of(files);
  }

  /** The statistics of the list of files that was last asked about. */
  private static final class Sum {
    private final List<StoredColumn> columns;
    private List<ColumnSum> columnSums = List.of();
    private int fileCount;
    private long lastFileId;
    private long storedRows;
    private TableStatistics statistics = new TableStatistics(0, Map.of());

    Sum(List<StoredColumn> columns) {
      this.columns = columns;
    }

    synchronized TableStatistics of(List<StoredFile> files) {
      // Files are added at the end and ids are never reused, so one id vouches for a whole prefix.
      if (fileCount == 0
          || fileCount > files.size()
          || files.get(fileCount - 1).id() != lastFileId) {
        columnSums = columns.stream().map(ColumnSum::new).toList();
        fileCount = 0;
        storedRows = 0;
        statistics = new TableStatistics(0, Map.of());
      }
      long liveRows = files.stream().mapToLong(StoredFile::liveRows).sum();
      if (fileCount < files.size() || liveRows != statistics.rows()) {
        for (StoredFile file : files.subList(fileCount, files.size())) {
          storedRows += file.data().rows();
          columnSums.forEach(sum -> sum.add(file.data()));
        }
        fileCount = files.size();
        lastFileId = files.getLast().id();
        double liveShare = (double) liveRows / Math.max(1, storedRows);
        statistics =
            new TableStatistics(
                liveRows,
                columnSums.stream()
                    .collect(
                        Collectors.toUnmodifiableMap(
                            ColumnSum::id, sum -> sum.statistics(liveShare))));
      }
      return statistics;
    }
  }
}
