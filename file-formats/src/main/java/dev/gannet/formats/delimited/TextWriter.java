package dev.gannet.formats.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.datetime.Zone;
import java.util.Arrays;
import java.util.List;

/** Writes the lines of COPY TO, on one thread. Each line ends with a newline. */
public final class TextWriter {
  private static final byte[] END_MARKER = {'\\', '.'};

  private final TextFormat format;
  private final TextCodec[] codecs;
  private final boolean[] forceQuote;
  private final byte[] nullString;

  /** The bytes that make a value need quotes or backslashes. */
  private final boolean[] special = new boolean[256];

  private final ByteSink raw = new ByteSink();

  public TextWriter(List<SqlType> types, TextFormat format) {
    this.format = format;
    codecs =
        types.stream()
            .map(type -> TextCodec.of(type, Zone.named(format.timeZone())))
            .toArray(TextCodec[]::new);
    forceQuote = new boolean[codecs.length];
    format.forceQuote().forEach(column -> forceQuote[column] = true);
    nullString = format.nullString().getBytes(UTF_8);
    String always = format.csv() ? "\n\r" + (char) format.quote() : "\b\t\n\013\f\r\\";
    always.chars().forEach(character -> special[character & 0xff] = true);
    special[format.delimiter() & 0xff] = true;
  }

  /** Writes the line of column names, whether or not the format asks for one. */
  public void writeHeader(List<String> names, ByteSink out) {
    for (int i = 0; i < names.size(); i++) {
      separate(i, out);
      int start = out.size();
      out.put(names.get(i));
      protect(start, false, out);
    }
    out.put('\n');
  }

  /** Writes the lines of all the rows. */
  public void write(Batch batch, Scratch scratch, ByteSink out) {
    Scratch.Mark mark = scratch.mark();
    FlatVector[] columns = new FlatVector[codecs.length];
    Arrays.setAll(columns, i -> batch.column(i).flatten(scratch));
    for (int row = 0; row < batch.size(); row++) {
      writeRow(columns, row, out);
    }
    scratch.release(mark);
  }

  /** Writes one line, for a protocol that frames each. */
  public void writeRow(FlatVector[] columns, int row, ByteSink out) {
    for (int i = 0; i < codecs.length; i++) {
      separate(i, out);
      if (columns[i].isNull(row)) {
        out.put(nullString);
      } else {
        int start = out.size();
        codecs[i].format(columns[i], row, out);
        protect(start, forceQuote[i], out);
      }
    }
    out.put('\n');
  }

  private void separate(int column, ByteSink out) {
    if (column > 0) {
      out.put(format.delimiter());
    }
  }

  /** Rewrites the value at the end of the output if it would not read back as it is. */
  private void protect(int start, boolean forced, ByteSink out) {
    if (!hasSpecial(out, start) && !(format.csv() && (forced || isReserved(out, start)))) {
      return;
    }
    raw.truncate(0);
    raw.put(out.array(), start, out.size() - start);
    out.truncate(start);
    if (format.csv()) {
      putQuoted(out);
    } else {
      putEscaped(out);
    }
  }

  private boolean hasSpecial(ByteSink out, int start) {
    byte[] data = out.array();
    boolean any = false;
    for (int at = start, end = out.size(); at < end; at++) {
      any |= special[data[at] & 0xff];
    }
    return any;
  }

  /** Whether a value would pass for NULL, or for the end marker of older readers. */
  private boolean isReserved(ByteSink out, int start) {
    return endsWith(out, start, nullString)
        || (codecs.length == 1 && endsWith(out, start, END_MARKER));
  }

  private static boolean endsWith(ByteSink out, int start, byte[] text) {
    return out.size() - start == text.length
        && Arrays.equals(out.array(), start, out.size(), text, 0, text.length);
  }

  private void putQuoted(ByteSink out) {
    out.put(format.quote());
    for (int i = 0; i < raw.size(); i++) {
      byte next = raw.array()[i];
      if (next == format.quote() || next == format.escape()) {
        out.put(format.escape());
      }
      out.put(next);
    }
    out.put(format.quote());
  }

  private void putEscaped(ByteSink out) {
    for (int i = 0; i < raw.size(); i++) {
      byte next = raw.array()[i];
      if (special[next & 0xff]) {
        out.put('\\');
      }
      // The control characters from backspace to carriage return are consecutive.
      out.put(next >= '\b' && next <= '\r' ? "btnvfr".charAt(next - '\b') : next);
    }
  }
}
