package dev.gannet.executor.aggregate;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.memory.QueryMemory;
import java.util.List;

/** Remembers rows, to tell which of further ones are new. NULLs are equal. */
public final class SeenRows {
  private final GroupTable table;

  public SeenRows(List<SqlType> types, QueryMemory memory) {
    table = new GroupTable(types, 0, memory);
  }

  /** The rows of a batch that have not been seen, each once. */
  public Batch add(Batch rows, Scratch scratch) {
    int[] firsts = scratch.ints(rows.size());
    int before = table.size();
    table.add(rows, firsts, scratch);
    return rows.take(firsts, table.size() - before, scratch);
  }

  public void release() {
    table.release();
  }
}
