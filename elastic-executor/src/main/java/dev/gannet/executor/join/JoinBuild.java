package dev.gannet.executor.join;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.memory.Reservation;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.rows.PageSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects a join's build side, and indexes it when it is complete. */
public final class JoinBuild implements Sink.Factory<PageSink> {
  private final PlanNode.Join join;
  private final QueryMemory memory;
  private final Reservation reservation;
  private @Nullable JoinTable table;

  public JoinBuild(PlanNode.Join join, QueryMemory memory) {
    this.join = join;
    this.memory = memory;
    reservation = memory.reservation();
  }

  @Override
  public PageSink createSink() {
    return new PageSink(join.build().types(), memory);
  }

  @Override
  public void complete(List<PageSink> sinks, Scratch scratch) {
    List<Batch> pages = sinks.stream().flatMap(sink -> sink.rows().pages().stream()).toList();
    long rows = pages.stream().mapToLong(Batch::size).sum();
    if (rows >= Integer.MAX_VALUE / 2) {
      throw SqlError.of(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "the smaller side of a join exceeds %d rows",
          Integer.MAX_VALUE / 2);
    }
    List<SqlType> types = join.build().types();
    reservation.set(
        sinks.stream().mapToLong(sink -> sink.rows().retainedBytes()).sum()
            + JoinTable.BYTES_PER_ROW * rows);
    boolean padded = JoinRules.padsProbeRows(join.kind());
    FlatVector[] columns = new FlatVector[types.size()];
    for (int column = 0; column < columns.length; column++) {
      VectorBuilder builder = VectorBuilder.of(types.get(column));
      builder.reserve((int) rows + 1);
      for (Batch page : pages) {
        builder.addAll(page.column(column), scratch);
      }
      if (padded) {
        builder.addNull();
      }
      columns[column] = builder.build();
    }
    sinks.forEach(sink -> sink.rows().release());
    table = new JoinTable(join, columns, (int) rows, memory, scratch);
  }

  /** The table, once the sinks have been completed. */
  public JoinTable table() {
    return requireNonNull(table);
  }

  /** Frees the table, once nothing probes it. */
  public void release() {
    if (table != null) {
      table.release();
      table = null;
    }
    reservation.set(0);
  }
}
