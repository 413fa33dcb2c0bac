package dev.gannet.executor.rows;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.memory.RowPages;
import dev.gannet.executor.pipeline.Sink;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Keeps all its input. */
public final class PageSink implements Sink {
  private final RowPages rows;

  public PageSink(List<SqlType> types, QueryMemory memory) {
    rows = new RowPages(types, memory);
  }

  @Override
  public CompletableFuture<?> accept(Batch batch, Scratch scratch) {
    rows.add(batch, scratch);
    return READY;
  }

  public RowPages rows() {
    return rows;
  }
}
