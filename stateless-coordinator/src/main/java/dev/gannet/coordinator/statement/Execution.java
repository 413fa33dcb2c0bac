package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.cluster.LoggedQuery;
import dev.gannet.coordinator.dispatch.RunningQuery;
import dev.gannet.coordinator.session.Interrupts;
import dev.gannet.core.vector.Batch;
import org.jspecify.annotations.Nullable;

/** A running query that its session's interrupts can stop. */
final class Execution implements RowSource {
  private final RunningQuery query;
  private final LoggedQuery entry;
  private final Interrupts.Scope listening;
  private boolean exhausted;
  private boolean closed;

  Execution(RunningQuery query, LoggedQuery entry, Interrupts interrupts) {
    this.entry = entry;
    this.query = query;
    listening = interrupts.listen(query::cancel);
  }

  RunningQuery query() {
    return query;
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = exhausted ? null : query.next();
    if (batch == null) {
      // A portal outlasts its rows, and must not keep its place in the queue meanwhile.
      exhausted = true;
      close();
    }
    return batch;
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    listening.close();
    query.close();
    entry.finish(query);
  }
}
