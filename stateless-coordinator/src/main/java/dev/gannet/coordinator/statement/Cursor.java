package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.syntax.Retained;
import dev.gannet.coordinator.syntax.Retained.Scroll;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.Scratch;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A place in a result, between row 0, which is before the first, and the row after the last. The
 * query runs only as far as rows are asked for, and copies of the rows allow moving back.
 */
final class Cursor implements AutoCloseable {
  /** The most that a cursor with SCROLL or HOLD keeps. */
  static final long MAX_KEPT_BYTES = 512L << 20;

  /** How far back a cursor can go that says nothing of scrolling. */
  private static final long RECENT_BYTES = 8L << 20;

  private record Page(Batch rows, long bytes) {}

  private final Retained.Declare declaration;
  private final List<ResultColumn> columns;
  private final RowSource source;

  /** By the number of their first rows. */
  private final NavigableMap<Long, Page> pages = new TreeMap<>();

  private long keptBytes;
  private long loaded;
  private boolean exhausted;
  private long position;

  Cursor(Retained.Declare declaration, List<ResultColumn> columns, RowSource source) {
    this.declaration = declaration;
    this.columns = columns;
    this.source = source;
  }

  Retained.Declare declaration() {
    return declaration;
  }

  List<ResultColumn> columns() {
    return columns;
  }

  /** Runs the query to its end. */
  void finish() {
    load(Long.MAX_VALUE);
  }

  /** The rows of a FETCH. The cursor moves as they are read. */
  RowSource fetch(Retained.Direction direction, long count) {
    return switch (direction) {
      case FORWARD -> count == 0 ? jump(position) : count > 0 ? forward(count) : backward(-count);
      case RELATIVE -> jump(position + count);
      case ABSOLUTE -> {
        if (count < 0) {
          requireScroll();
          finish();
        }
        yield jump(count < 0 ? loaded + 1 + count : count);
      }
    };
  }

  private RowSource jump(long row) {
    if (row <= position && position > 0) {
      requireScroll();
    }
    if (row <= 0) {
      position = 0;
      return () -> null;
    }
    position = row - 1;
    return forward(1);
  }

  private RowSource forward(long count) {
    long last = position + Math.min(count, Long.MAX_VALUE - 1 - position);
    return () -> {
      if (position >= last) {
        return null;
      } else if (!load(position + 1)) {
        position = loaded + 1;
        return null;
      }
      Map.Entry<Long, Page> page = pageOf(position + 1);
      Batch rows = page.getValue().rows();
      int from = (int) (position + 1 - page.getKey());
      int taken = (int) Math.min(rows.size() - from, last - position);
      position += taken;
      return rows.slice(from, taken, Scratch.OWNED);
    };
  }

  private RowSource backward(long count) {
    requireScroll();
    long last = position - count;
    return () -> {
      if (position <= last) {
        return null;
      } else if (position <= 1) {
        position = 0;
        return null;
      }
      Map.Entry<Long, Page> page = pageOf(position - 1);
      int from = (int) (position - 1 - page.getKey());
      int[] rows = new int[(int) Math.min(from + 1, position - last)];
      Arrays.setAll(rows, i -> from - i);
      position -= rows.length;
      return page.getValue().rows().take(rows, rows.length, Scratch.OWNED);
    };
  }

  private Map.Entry<Long, Page> pageOf(long row) {
    Map.Entry<Long, Page> page = pages.floorEntry(row);
    if (page == null) {
      throw forwardOnly();
    }
    return page;
  }

  /** Reads on to a row, and tells whether there is one. */
  private boolean load(long row) {
    while (loaded < row && !exhausted) {
      Batch batch = source.next();
      if (batch == null) {
        close();
      } else if (batch.size() > 0) {
        keep(batch);
      }
    }
    return loaded >= row;
  }

  private void keep(Batch batch) {
    boolean keepsAll = declaration.hold() || declaration.scroll() == Scroll.ALWAYS;
    while (!keepsAll && keptBytes > RECENT_BYTES) {
      keptBytes -= pages.pollFirstEntry().getValue().bytes();
    }
    BatchBuilder copy = new BatchBuilder(columns.stream().map(ResultColumn::type).toList());
    copy.add(batch, Scratch.OWNED);
    // A page without columns takes room too.
    Page page = new Page(copy.build(), copy.retainedBytes() + batch.size());
    pages.put(loaded + 1, page);
    loaded += batch.size();
    keptBytes += page.bytes();
    if (keepsAll && keptBytes > MAX_KEPT_BYTES) {
      throw SqlError.of(
              SqlState.PROGRAM_LIMIT_EXCEEDED,
              "a cursor with SCROLL or HOLD can keep at most %d MB",
              MAX_KEPT_BYTES >> 20)
          .hint("Declare it without them, or store the rows in a table.");
    }
  }

  private void requireScroll() {
    if (declaration.scroll() == Scroll.NEVER) {
      throw forwardOnly();
    }
  }

  private static SqlError forwardOnly() {
    return SqlError.of(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "cursor can only scan forward")
        .hint("Declare it with SCROLL option to enable backward scan.");
  }

  @Override
  public void close() {
    if (!exhausted) {
      exhausted = true;
      source.close();
    }
  }
}
