package dev.gannet.formats.delimited;

import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.vector.ByteSink;

/** Splits CSV. As in PostgreSQL, quotes may open and close anywhere within a field. */
final class CsvSplitter extends FieldSplitter {
  private final byte quote;
  private final byte escape;
  private final ByteSearch withinQuotes;

  CsvSplitter(TextFormat format) {
    super(format, format.quote());
    quote = format.quote();
    escape = format.escape();
    withinQuotes = new ByteSearch(quote, escape);
  }

  @Override
  int addEscaped(byte[] data, int start, int opened, int end) {
    int closed = withinQuotes.find(data, opened + 1, end);
    if (opened == start && closesField(data, closed, end)) {
      fields.add(start + 1, closed - start - 1);
      return closed + 1;
    }
    ByteSink out = fields.buffer();
    int first = out.size();
    out.put(data, start, opened - start);
    int stop = opened;
    while (stop < end && data[stop] == quote) {
      int after = copyQuoted(data, stop + 1, end, out);
      stop = find(data, after, end);
      out.put(data, after, stop - after);
    }
    fields.addBuffered(first);
    return stop;
  }

  private boolean closesField(byte[] data, int at, int end) {
    return at + 1 < end
        && data[at] == quote
        && (data[at + 1] == delimiter || data[at + 1] == '\n' || data[at + 1] == '\r');
  }

  /** Copies what lies between quotes, and gives the position after the closing one. */
  private int copyQuoted(byte[] data, int start, int end, ByteSink out) {
    int at = start;
    while (true) {
      int stop = withinQuotes.find(data, at, end);
      if (stop == end) {
        throw CopyErrors.unterminatedQuote();
      }
      out.put(data, at, stop - at);
      at = stop + 1;
      if (data[stop] == escape && at < end && (data[at] == escape || data[at] == quote)) {
        out.put(data[at++]);
      } else if (data[stop] == quote) {
        return at;
      } else {
        out.put(data[stop]);
      }
    }
  }
}
