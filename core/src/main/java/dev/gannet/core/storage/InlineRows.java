package dev.gannet.core.storage;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Representation;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.Values;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The stored encoding of a file so small that its rows are kept in the metadata store. It describes
 * itself, and knows columns by id, so it outlives changes to the table's columns.
 *
 * <p>The bytes are a version, the counts of rows and columns, and for each column its id, a form, a
 * length and that many bytes: a bitmap of NULLs if the form says so, then the other values.
 */
public final class InlineRows {
  /** A write with more rows or bytes than these goes to the object store. */
  public static final int MAX_ROWS = 1_024;

  public static final int MAX_BYTES = 16_384;

  private static final int VERSION = 1;

  /** The low bits of a form are a place in this list, so it only ever grows at its end. */
  private static final List<Representation> REPRESENTATIONS =
      List.of(
          Representation.LONG,
          Representation.DOUBLE,
          Representation.BYTES,
          Representation.NUMERIC,
          Representation.INTERVAL);

  private static final int REPRESENTATION_BITS = 0x1f;
  private static final int HAS_NULLS = 0x20;

  /** The type's order is not its representation's, so the column has no bounds. */
  private static final int UNORDERED = 0x40;

  private static final Bytes NO_SKETCH = Bytes.wrap(new byte[0]);

  private record Column(int id, int form, ByteBuffer bytes) {}

  private InlineRows() {}

  /** An inline file of a batch, which has a vector for each of the columns. */
  public static DataFile file(String location, int bucket, List<StoredColumn> columns, Batch rows) {
    ByteSink out = new ByteSink();
    out.put(VERSION);
    InlineValues.putNumber(out, rows.size());
    InlineValues.putNumber(out, columns.size());
    ByteSink values = new ByteSink();
    for (int i = 0; i < columns.size(); i++) {
      values.truncate(0);
      SqlType type = columns.get(i).type();
      boolean hasNulls = encode(rows.column(i), rows.size(), values);
      InlineValues.putNumber(out, columns.get(i).id());
      out.put(
          REPRESENTATIONS.indexOf(type.representation())
              | (hasNulls ? HAS_NULLS : 0)
              | (type.needsKey() ? UNORDERED : 0));
      InlineValues.putNumber(out, values.size());
      out.put(values.array(), 0, values.size());
    }
    return file(location, bucket, Bytes.wrap(out.toArray()));
  }

  /** Describes encoded rows. Their statistics are cheaper to derive than to store. */
  public static DataFile file(String location, int bucket, Bytes content) {
    ByteBuffer in = ByteBuffer.wrap(content.array());
    int rows = readRows(in);
    Map<Integer, ColumnStatistics> statistics = new HashMap<>();
    for (int left = InlineValues.getCount(in); left > 0; left--) {
      Column column = nextColumn(in);
      statistics.put(
          column.id(),
          new ColumnStatistics(bounds(column, rows), column.bytes().capacity(), NO_SKETCH));
    }
    CRC32C checksum = new CRC32C();
    checksum.update(content.array());
    return new DataFile(
        location,
        DataFile.Format.INLINE,
        bucket,
        content.length(),
        (int) checksum.getValue(),
        List.of(rows),
        Map.copyOf(statistics),
        content);
  }

  /** A column's values, unless the file was written before the column was added. */
  public static Optional<FlatVector> column(Bytes content, StoredColumn wanted) {
    ByteBuffer in = ByteBuffer.wrap(content.array());
    int rows = readRows(in);
    for (int left = InlineValues.getCount(in); left > 0; left--) {
      Column column = nextColumn(in);
      if (column.id() == wanted.id()) {
        VectorBuilder builder = VectorBuilder.of(wanted.type());
        builder.reserve(rows);
        decode(column, rows).forEach(builder::addValue);
        return Optional.of(builder.build());
      }
    }
    return Optional.empty();
  }

  /** Says whether there are NULLs. */
  private static boolean encode(Vector vector, int rows, ByteSink out) {
    BitSet nulls = new BitSet();
    for (int row = 0; row < rows; row++) {
      nulls.set(row, vector.isNull(row));
    }
    if (!nulls.isEmpty()) {
      InlineValues.putBytes(out, nulls.toByteArray());
    }
    for (int row = nulls.nextClearBit(0); row < rows; row = nulls.nextClearBit(row + 1)) {
      InlineValues.put(out, requireNonNull(vector.get(row)));
    }
    return !nulls.isEmpty();
  }

  private static int readRows(ByteBuffer in) {
    int version = in.get();
    if (version != VERSION) {
      throw SqlError.of(
          SqlState.DATA_CORRUPTED, "inline rows have the unknown version %d", version);
    }
    return InlineValues.getCount(in);
  }

  private static Column nextColumn(ByteBuffer in) {
    int id = InlineValues.getCount(in);
    int form = in.get();
    int length = InlineValues.getCount(in);
    ByteBuffer bytes = in.slice(in.position(), length);
    in.position(in.position() + length);
    return new Column(id, form, bytes);
  }

  private static List<@Nullable Object> decode(Column column, int rows) {
    ByteBuffer in = column.bytes();
    Representation representation = REPRESENTATIONS.get(column.form() & REPRESENTATION_BITS);
    BitSet nulls =
        (column.form() & HAS_NULLS) == 0
            ? new BitSet(0)
            : BitSet.valueOf(InlineValues.getBytes(in));
    List<@Nullable Object> values = new ArrayList<>(rows);
    for (int row = 0; row < rows; row++) {
      values.add(nulls.get(row) ? null : InlineValues.get(in, representation));
    }
    return values;
  }

  private static ColumnBounds bounds(Column column, int rows) {
    long nulls = 0;
    Object min = null;
    Object max = null;
    for (Object value : decode(column, rows)) {
      if (value == null) {
        nulls++;
      } else if ((column.form() & UNORDERED) == 0) {
        min = min == null || Values.compare(value, min) < 0 ? value : min;
        max = max == null || Values.compare(value, max) > 0 ? value : max;
      }
    }
    return new ColumnBounds(rows, nulls, min, max);
  }
}
