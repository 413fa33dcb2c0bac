package dev.gannet.coordinator.optimizer;

import dev.gannet.core.storage.StoredColumn;
import java.util.List;

/** Where a query's rows go. */
public sealed interface Destination {
  Client CLIENT = new Client();

  /** To the coordinator, in the query's order if it has one. */
  record Client() implements Destination {}

  /**
   * Into new files of a table. The query gives exactly these columns.
   *
   * @param prefix starts the location of each file
   */
  record Table(String name, List<StoredColumn> columns, String prefix) implements Destination {}
}
