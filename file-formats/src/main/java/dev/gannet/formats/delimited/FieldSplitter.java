package dev.gannet.formats.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.storage.TextFormat;
import java.util.Arrays;

/** Splits records into fields. It trusts the line ends, which {@link RecordScanner} has checked. */
abstract sealed class FieldSplitter permits TextSplitter, CsvSplitter {
  /** Fields beyond this many in one record are counted and not kept. No table has as many. */
  private static final int MAX_KEPT_FIELDS = 1 << 16;

  final byte delimiter;
  final Fields fields = new Fields();
  private final byte[] nullString;
  private final byte opener;
  private final ByteSearch search;
  private int position;

  /**
   * A splitter for one format.
   *
   * @param opener the byte that makes a field more than its own bytes
   */
  FieldSplitter(TextFormat format, int opener) {
    this.opener = (byte) opener;
    delimiter = format.delimiter();
    nullString = format.nullString().getBytes(UTF_8);
    search = new ByteSearch(delimiter, opener);
  }

  static FieldSplitter of(TextFormat format) {
    return format.csv() ? new CsvSplitter(format) : new TextSplitter(format);
  }

  /** Adds the fields of the record that starts here, and gives their number, at least 1. */
  final int split(byte[] data, int start, int end) {
    int count = 0;
    int at = start;
    while (true) {
      int stop = find(data, at, end);
      if (stop < end && data[stop] == opener) {
        stop = addEscaped(data, at, stop, end);
      } else if (isNullString(data, at, stop)) {
        fields.addNull();
      } else {
        fields.add(at, stop - at);
      }
      if (++count > MAX_KEPT_FIELDS) {
        fields.truncate(fields.size() - 1);
      }
      if (stop == end || data[stop] != delimiter) {
        boolean pair = stop + 1 < end && data[stop] == '\r' && data[stop + 1] == '\n';
        position = Math.min(end, stop + (pair ? 2 : 1));
        return count;
      }
      at = stop + 1;
    }
  }

  /** Where the record after the last one split starts. */
  final int position() {
    return position;
  }

  /** The next delimiter, line end or opener. */
  final int find(byte[] data, int start, int end) {
    return search.find(data, start, end);
  }

  final boolean isNullString(byte[] data, int start, int end) {
    return end - start == nullString.length
        && (start == end || data[start] == nullString[0])
        && Arrays.equals(data, start, end, nullString, 0, nullString.length);
  }

  /** Adds a field whose first opener is at {@code opened}, and gives the position after it. */
  abstract int addEscaped(byte[] data, int start, int opened, int end);
}
