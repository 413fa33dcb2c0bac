package dev.gannet.executor.memory;

import dev.gannet.core.error.SqlError;
import java.util.function.Consumer;

/** One query's share of an executor's memory. Closing it returns all its reservations. */
public final class QueryMemory implements AutoCloseable {
  private final MemoryArbiter arbiter;
  private final Consumer<SqlError> fail;

  QueryMemory(MemoryArbiter arbiter, Consumer<SqlError> fail) {
    this.arbiter = arbiter;
    this.fail = fail;
  }

  public Reservation reservation() {
    return new Reservation(bytes -> arbiter.adjust(this, bytes));
  }

  void fail(SqlError error) {
    fail.accept(error);
  }

  @Override
  public void close() {
    arbiter.close(this);
  }
}
