package dev.gannet.executor.rows;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.pipeline.Source;
import dev.gannet.executor.pipeline.TaskContext;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Rows that are computed once and read any number of times. */
public final class SharedRows implements Sink.Factory<PageSink> {
  private final List<SqlType> types;
  private final TaskContext context;
  private List<Batch> pages = List.of();
  private List<PageSink> filled = List.of();

  public SharedRows(List<SqlType> types, TaskContext context) {
    this.types = types;
    this.context = context;
  }

  @Override
  public PageSink createSink() {
    return new PageSink(types, context.memory());
  }

  @Override
  public void complete(List<PageSink> sinks, Scratch scratch) {
    filled = sinks;
    pages = sinks.stream().flatMap(sink -> sink.rows().pages().stream()).toList();
  }

  /** Frees the rows, once nothing reads them. */
  public void release() {
    filled.forEach(sink -> sink.rows().release());
  }

  /** One reading of all the rows. Those that one thread made, as after a sort, keep their order. */
  public Source.Factory reading() {
    AtomicInteger nextPage = new AtomicInteger();
    return new Source.Factory() {
      @Override
      public int parallelism() {
        return Math.min(filled.size(), pages.size());
      }

      @Override
      public Source createSource() {
        return new Reader(nextPage);
      }
    };
  }

  private final class Reader implements Source {
    private final AtomicInteger nextPage;
    private Batch page = Batches.EMPTY;
    private int row;

    Reader(AtomicInteger nextPage) {
      this.nextPage = nextPage;
    }

    @Override
    public @Nullable Batch next(Scratch scratch) {
      if (row == page.size()) {
        int index = nextPage.getAndIncrement();
        if (index >= pages.size()) {
          return null;
        }
        page = pages.get(index);
        row = 0;
      }
      int count = Math.min(context.batchRows(), page.size() - row);
      row += count;
      return page.slice(row - count, count, scratch);
    }
  }
}
