package dev.gannet.pgwire.message;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.pgwire.value.WireCodec;
import java.util.Arrays;
import java.util.List;

/** Writes DataRow messages straight from vectors, for one thread. */
public final class RowEncoder {
  private static final int NULL_LENGTH = -1;

  private final WireCodec[] codecs;
  private final FlatVector[] columns;
  private final Scratch scratch = new Scratch();
  private final Scratch.Mark unused = scratch.mark();

  /** The formats are as a Bind message lists them. */
  public RowEncoder(List<SqlType> types, List<Format> formats, Zone zone) {
    codecs = new WireCodec[types.size()];
    Arrays.setAll(
        codecs, i -> WireCodec.of(types.get(i), Format.at(formats, i) == Format.BINARY, zone));
    columns = new FlatVector[codecs.length];
  }

  /** Makes a batch the source of rows. It is borrowed until the next is loaded. */
  public void load(Batch batch) {
    scratch.release(unused);
    Arrays.setAll(columns, i -> batch.column(i).flatten(scratch));
  }

  /**
   * Writes rows from {@code from}, stopping before {@code to} or once the output has reached a
   * size. On a failure it leaves no part of a message behind.
   *
   * @return the first row that is not written
   */
  public int write(int from, int to, ByteSink out, int enoughBytes) {
    int row = from;
    int whole = out.size();
    try {
      while (row < to && whole < enoughBytes) {
        writeRow(row++, out);
        whole = out.size();
      }
    } finally {
      out.truncate(whole);
    }
    return row;
  }

  private void writeRow(int row, ByteSink out) {
    int start = Frames.begin(out, 'D');
    Frames.int16(out, columns.length);
    for (int i = 0; i < columns.length; i++) {
      int lengthAt = out.extend(Integer.BYTES);
      int length = NULL_LENGTH;
      if (!columns[i].isNull(row)) {
        codecs[i].write(columns[i], row, out);
        length = out.size() - lengthAt - Integer.BYTES;
      }
      Frames.setInt32(out, lengthAt, length);
    }
    Frames.end(out, start);
  }
}
