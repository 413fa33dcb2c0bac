package dev.gannet.coordinator.dispatch;

import dev.gannet.coordinator.optimizer.TableScan;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.ColumnStatistics;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.RowAddress;
import dev.gannet.core.storage.Split;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.functions.evaluation.Folding;
import dev.gannet.functions.evaluation.Pruning;
import dev.gannet.metadata.StoredFile;
import dev.gannet.resources.Demand;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a scan has to read once its table's files are pruned.
 *
 * @param files all of the table's files
 * @param prunedFiles those whose statistics show that no row passes the filter
 * @param reads the splits of the others, in file order
 */
public record PrunedScan(int files, int prunedFiles, List<Demand.Read> reads) {
  /**
   * Prunes a table's files.
   *
   * @param expectedRows that pass the filter; it only affects the bytes that reads are thought to
   *     take
   */
  static PrunedScan of(
      TableScan scan, List<Expr.Literal> parameters, List<StoredFile> files, double expectedRows) {
    Expr filter = Folding.fold(scan.filter().bind(parameters));
    List<StoredFile> kept =
        files.stream()
            .filter(
                file ->
                    file.liveRows() > 0
                        && Pruning.mayMatch(
                            filter, index -> bounds(file, scan.columns().get(index))))
            .toList();
    long rows = kept.stream().mapToLong(file -> file.data().rows()).sum();
    double selectivity = Math.min(1, expectedRows / Math.max(1, rows));
    BitSet filtered = filter.columns();
    SplitCutter splits = new SplitCutter();
    for (StoredFile file : kept) {
      splits.add(file, bytesToRead(file.data(), scan.columns(), filtered, selectivity));
    }
    return new PrunedScan(files.size(), files.size() - kept.size(), splits.finish());
  }

  /** They cover deleted rows too, so they hold for those that are left. */
  private static @Nullable ColumnBounds bounds(StoredFile file, StoredColumn column) {
    return RowAddress.isPart(column) ? null : file.data().bounds(column);
  }

  /** The filter's columns are read whole, and the others only where rows pass it. */
  private static double bytesToRead(
      DataFile file, List<StoredColumn> columns, BitSet filtered, double selectivity) {
    double bytes = 0;
    for (int index = 0; index < columns.size(); index++) {
      ColumnStatistics statistics = file.statistics().get(columns.get(index).id());
      if (statistics != null) {
        bytes += statistics.storedBytes() * (filtered.get(index) ? 1 : selectivity);
      }
    }
    return bytes;
  }

  List<Split> splits() {
    return reads.stream().map(Demand.Read::split).toList();
  }
}
