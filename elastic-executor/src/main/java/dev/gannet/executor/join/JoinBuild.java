package dev.gannet.executor.join;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.memory.KeptRows;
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
    KeptRows all = new KeptRows(types, (int) rows + 1);
    pages.forEach(page -> all.add(page, scratch));
    if (JoinRules.padsProbeRows(join.kind())) {
      all.add(
          new Batch(
              types.stream().map(type -> ConstantVector.of(type, null, 1)).toArray(Vector[]::new),
              1),
          scratch);
    }
    sinks.forEach(sink -> sink.rows().release());
    table = new JoinTable(join, all.build().columns(), (int) rows, memory, scratch);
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
