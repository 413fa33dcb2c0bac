package dev.gannet.coordinator.dispatch;

import dev.gannet.coordinator.optimizer.TableScan;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Transaction;
import java.util.List;

/** The files of tables, as one statement sees them. */
public interface TableFiles {
  List<StoredFile> of(TableScan scan);

  /** Those of stored tables, in a transaction. */
  static TableFiles in(Transaction transaction) {
    return scan -> transaction.contents(Dispatcher.table(transaction, scan.tableOid())).files();
  }
}
