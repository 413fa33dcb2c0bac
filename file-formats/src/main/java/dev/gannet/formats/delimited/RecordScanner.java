package dev.gannet.formats.delimited;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.TextFormat;

/**
 * Finds where records end and counts lines, in input that may stop anywhere and go on later. The
 * first line end fixes the style that all others must have.
 */
final class RecordScanner {
  /** What stopped a scan. */
  enum Stop {
    RECORD,
    /** The line {@code \.}, which only the text format knows. */
    END_MARKER,
    /** No record ends in the bytes so far. */
    NO_MORE
  }

  enum LineEnd {
    UNKNOWN(""),
    LF("\n"),
    CR("\r"),
    CRLF("\r\n");

    final String text;

    LineEnd(String text) {
      this.text = text;
    }
  }

  private final TextFormat format;
  private final ByteSearch search;
  private LineEnd lineEnd;
  private long line;
  private int position;
  private boolean quoted;

  // Of the record that is being scanned, or was last found.
  private int recordStart;
  private int contentEnd;
  private boolean found;

  RecordScanner(TextFormat format, int start, long firstLine, LineEnd lineEnd) {
    this.format = format;
    this.lineEnd = lineEnd;
    search =
        format.csv() ? new ByteSearch(format.quote(), format.escape()) : new ByteSearch('\\', '\\');
    line = firstLine;
    position = start;
    recordStart = start;
  }

  /**
   * Scans on to the end of the next record.
   *
   * @param last whether the input ends at {@code end}, where a record then needs no line end
   */
  Stop next(byte[] data, int end, boolean last) {
    if (found) {
      found = false;
      recordStart = position;
      line++;
    }
    while ((position = search.find(data, position, end)) < end) {
      byte special = data[position];
      if (!last && end - position <= lookahead(data, end)) {
        return Stop.NO_MORE;
      } else if (format.csv() && (quoted || special == format.quote())) {
        passQuoting(data, end);
      } else if (special == '\n' || special == '\r') {
        return endRecord(lineEndAt(data, end));
      } else if (format.csv()) {
        position++;
      } else if (peek(data, position + 1, end) == '.') {
        checkEndMarker(data, end);
        return Stop.END_MARKER;
      } else {
        position = Math.min(position + 2, end);
      }
    }
    return last && position > recordStart ? endRecord(0) : Stop.NO_MORE;
  }

  /** How many bytes after the present one decide what it means. */
  private int lookahead(byte[] data, int end) {
    if (data[position] == '\n') {
      return 0;
    }
    boolean marker =
        !format.csv() && data[position] == '\\' && peek(data, position + 1, end) == '.';
    return marker ? 3 : 1;
  }

  private static int peek(byte[] data, int at, int end) {
    return at < end ? data[at] : 0;
  }

  private void passQuoting(byte[] data, int end) {
    byte special = data[position++];
    int next = peek(data, position, end);
    if (quoted && special == format.escape() && (next == format.quote() || next == special)) {
      position++;
    } else if (special == format.quote()) {
      quoted = !quoted;
    } else if (special == (lineEnd == LineEnd.LF ? '\n' : '\r')) {
      line++;
    }
  }

  /** Checks the line end at the present position, and gives its length. */
  private int lineEndAt(byte[] data, int end) {
    LineEnd seen = LineEnd.LF;
    if (data[position] == '\r') {
      boolean pair = lineEnd != LineEnd.CR && peek(data, position + 1, end) == '\n';
      seen = pair ? LineEnd.CRLF : LineEnd.CR;
    }
    if (lineEnd != LineEnd.UNKNOWN && lineEnd != seen) {
      throw seen == LineEnd.LF ? stray("newline", "\\n") : stray("carriage return", "\\r");
    }
    lineEnd = seen;
    return seen.text.length();
  }

  private SqlError stray(String character, String escape) {
    return format.csv()
        ? CopyErrors.badFormat("unquoted %s found in data", character)
            .hint("Use quoted CSV field to represent %s.", character)
        : CopyErrors.badFormat("literal %s found in data", character)
            .hint("Use \"%s\" to represent %s.", escape, character);
  }

  private Stop endRecord(int lineEndBytes) {
    contentEnd = position;
    position += lineEndBytes;
    found = true;
    return Stop.RECORD;
  }

  private void checkEndMarker(byte[] data, int end) {
    int next = peek(data, position + 2, end);
    boolean sameStyle = true;
    if (lineEnd == LineEnd.CRLF && next == '\r') {
      next = peek(data, position + 3, end);
      sameStyle = next == '\n';
    } else if (lineEnd != LineEnd.UNKNOWN) {
      sameStyle = lineEnd != LineEnd.CRLF && next == (lineEnd == LineEnd.LF ? '\n' : '\r');
    }
    boolean endsLine = next == '\n' || next == '\r';
    if (endsLine && !sameStyle) {
      throw CopyErrors.badFormat("end-of-copy marker does not match previous newline style");
    } else if (!endsLine || position > recordStart) {
      throw CopyErrors.badFormat("end-of-copy marker is not alone on its line");
    }
  }

  /** Follows the data after its first bytes were dropped. */
  void shift(int dropped) {
    position -= dropped;
    recordStart -= dropped;
    contentEnd -= dropped;
  }

  /** The line reached. As in PostgreSQL, that of a record with quoted line ends is its last. */
  long line() {
    return line;
  }

  LineEnd lineEnd() {
    return lineEnd;
  }

  /** Whether a quote is open, which after a record means that the input ended within it. */
  boolean isQuoted() {
    return quoted;
  }

  int recordStart() {
    return recordStart;
  }

  /** Where the record found ends, before its line end. */
  int contentEnd() {
    return contentEnd;
  }

  /** How far the scan has come: after a record is found, to the start of the next. */
  int position() {
    return position;
  }
}
