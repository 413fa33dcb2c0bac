package dev.gannet.formats.delimited;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.codec.Utf8;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the pieces that {@link TextCutter} made into batches, on one thread.
 *
 * <p>It splits a batch's records first and then parses a column at a time, keeping no count of
 * lines. When anything fails, {@link PieceDiagnosis} finds the error that PostgreSQL would give.
 */
public final class TextParser {
  private final String table;
  private final TextFormat format;
  private final int maxRows;
  private final FieldSplitter splitter;
  private final List<ColumnParser> columns;
  private byte[] data = {};
  private int start;
  private int position;
  private int end;
  private long firstLine;

  /**
   * A parser for one input.
   *
   * @param columns those that the input has, in its order
   * @param maxRows the most rows in a batch
   */
  public TextParser(String table, List<StoredColumn> columns, TextFormat format, int maxRows) {
    this.table = table;
    this.format = format;
    this.maxRows = maxRows;
    this.columns =
        IntStream.range(0, columns.size())
            .mapToObj(i -> new ColumnParser(columns.get(i), i, format))
            .toList();
    splitter = FieldSplitter.of(format);
  }

  /** Turns to a piece, whose bytes must not change until {@link #next} has given all its rows. */
  public void start(long firstLine, byte[] data, int start, int length) {
    if (position < end) {
      throw SqlError.internal("a piece of COPY input was left unread");
    }
    this.firstLine = firstLine;
    this.data = data;
    this.start = start;
    position = start;
    end = start + length;
  }

  public boolean hasNext() {
    return position < end;
  }

  /** The next rows of the piece, at least one. The batch lasts until the next call. */
  public Batch next() {
    Batch batch;
    try {
      batch = tryNext();
    } catch (SqlError e) {
      throw diagnose().orElse(e);
    }
    if (batch == null) {
      throw diagnose().orElseGet(() -> SqlError.internal("COPY input was cut within a record"));
    }
    position = splitter.position();
    return batch;
  }

  /** The next rows, or {@code null} if one has the wrong number of fields or a barred NULL. */
  private @Nullable Batch tryNext() {
    Fields fields = splitter.fields;
    fields.reset(data);
    int width = columns.size();
    int at = position;
    int rows = 0;
    for (; rows < maxRows && at < end; rows++) {
      boolean isEmpty = data[at] == '\n' || data[at] == '\r';
      if (splitter.split(data, at, end) != width && !(width == 0 && isEmpty)) {
        return null;
      }
      at = splitter.position();
    }
    Utf8.validate(data, position, at - position);
    Vector[] vectors = new Vector[width];
    for (int i = 0; i < width; i++) {
      vectors[i] = columns.get(i).parse(fields, i, width, rows);
      if (columns.get(i).violatesNotNull(vectors[i])) {
        return null;
      }
    }
    return new Batch(vectors, rows);
  }

  private Optional<SqlError> diagnose() {
    return new PieceDiagnosis(table, columns, format, data, end).firstError(start, firstLine);
  }

  public long retainedBytes() {
    return splitter.fields.retainedBytes()
        + columns.stream().mapToLong(ColumnParser::retainedBytes).sum();
  }
}
