package dev.gannet.coordinator.optimizer;

import dev.gannet.core.plan.WriteTarget;

/** Where a query's rows go. */
public sealed interface Destination {
  Client CLIENT = new Client();

  /** To the coordinator, in the query's order if it has one. */
  record Client() implements Destination {}

  /** Into a table. The query gives exactly the columns that the rules describe. */
  record Table(WriteTarget target) implements Destination {}
}
