package dev.gannet.formats.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.codec.Utf8;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Cuts a COPY's input, which arrives in arbitrary parts, into pieces for {@link TextParser}. It
 * takes off the header and all from the end marker on. After an error it is of no more use.
 */
public final class TextCutter {
  /** A piece ends with the first record that brings it to this size. */
  public static final int PIECE_BYTES = 1 << 20;

  /** The longest record. It bounds what a quote that is never closed can make us hold. */
  public static final int MAX_RECORD_BYTES = 256 << 20;

  private final List<String> columns;
  private final TextFormat format;
  private final CopyErrors errors;
  private final int pieceBytes;
  private final int maxRecordBytes;
  private final RecordScanner scanner;
  private final ByteSink buffer = new ByteSink();
  private boolean awaitsHeader;
  private boolean ended;

  // Of the piece being collected.
  private int pieceStart;
  private long firstLine = 1;

  /**
   * Starts an input.
   *
   * @param columns the names of the columns that the input has, in its order
   */
  public TextCutter(String table, List<String> columns, TextFormat format) {
    this(table, columns, format, PIECE_BYTES, MAX_RECORD_BYTES);
  }

  TextCutter(
      String table, List<String> columns, TextFormat format, int pieceBytes, int maxRecordBytes) {
    this.columns = List.copyOf(columns);
    this.format = format;
    this.pieceBytes = pieceBytes;
    this.maxRecordBytes = maxRecordBytes;
    errors = new CopyErrors(table);
    scanner = new RecordScanner(format, 0, 1, RecordScanner.LineEnd.UNKNOWN);
    awaitsHeader = format.header() != TextFormat.Header.NONE;
  }

  /** Copies the buffer's remaining bytes, and gives the pieces that they complete. */
  public List<TextPiece> add(ByteBuffer bytes) {
    if (ended) {
      return List.of();
    }
    int length = bytes.remaining();
    int at = buffer.extend(length);
    bytes.get(bytes.position(), buffer.array(), at, length);
    return cut(false);
  }

  /** Ends the input, and gives the remaining pieces. */
  public List<TextPiece> finish() {
    return ended ? List.of() : cut(true);
  }

  private List<TextPiece> cut(boolean last) {
    List<TextPiece> pieces = new ArrayList<>();
    RecordScanner.Stop stop;
    while ((stop = scan(last)) == RecordScanner.Stop.RECORD) {
      if (awaitsHeader) {
        takeHeader(record());
        startPiece();
      } else if (scanner.isQuoted()) {
        throw errors.inRecord(CopyErrors.unterminatedQuote(), scanner.line(), record());
      } else if (scanner.position() - pieceStart >= pieceBytes) {
        pieces.add(pieceUpTo(scanner.position()));
        startPiece();
      }
    }
    ended = last || stop == RecordScanner.Stop.END_MARKER;
    if (!ended) {
      dropFinishedPieces();
    } else if (awaitsHeader) {
      takeHeader(Bytes.of(""));
    } else if (scanner.recordStart() > pieceStart) {
      pieces.add(pieceUpTo(scanner.recordStart()));
    }
    return pieces;
  }

  private RecordScanner.Stop scan(boolean last) {
    try {
      RecordScanner.Stop stop = scanner.next(buffer.array(), buffer.size(), last);
      if (scanner.position() - scanner.recordStart() > maxRecordBytes) {
        throw tooLong();
      }
      return stop;
    } catch (SqlError e) {
      throw errors.atLine(e, scanner.line());
    }
  }

  private SqlError tooLong() {
    SqlError error =
        SqlError.of(
            SqlState.PROGRAM_LIMIT_EXCEEDED, "a record is longer than %d bytes", maxRecordBytes);
    return format.csv()
        ? error.hint("An earlier line may have a quote that is not closed.")
        : error;
  }

  private Bytes record() {
    int start = scanner.recordStart();
    return Bytes.copyOf(buffer.array(), start, scanner.contentEnd() - start);
  }

  private TextPiece pieceUpTo(int end) {
    // The style of line end decides how quoted ones count, so even the last piece must show it.
    boolean unended = format.csv() && end == scanner.contentEnd();
    byte[] lineEnd = (unended ? scanner.lineEnd().text : "").getBytes(UTF_8);
    byte[] bytes = Arrays.copyOfRange(buffer.array(), pieceStart, end + lineEnd.length);
    System.arraycopy(lineEnd, 0, bytes, end - pieceStart, lineEnd.length);
    return new TextPiece(firstLine, Bytes.wrap(bytes));
  }

  private void startPiece() {
    pieceStart = scanner.position();
    firstLine = scanner.line() + 1;
  }

  private void dropFinishedPieces() {
    if (pieceStart > 0) {
      int kept = buffer.size() - pieceStart;
      System.arraycopy(buffer.array(), pieceStart, buffer.array(), 0, kept);
      buffer.truncate(kept);
      scanner.shift(pieceStart);
      pieceStart = 0;
    }
  }

  private void takeHeader(Bytes header) {
    awaitsHeader = false;
    try {
      Utf8.validate(header.array(), 0, header.length());
    } catch (SqlError e) {
      throw errors.atLine(e, scanner.line());
    }
    try {
      if (format.header() == TextFormat.Header.MATCH) {
        match(header);
      }
    } catch (SqlError e) {
      throw errors.inRecord(CopyErrors.explainMark(e, header), scanner.line(), header);
    }
  }

  private void match(Bytes header) {
    if (columns.isEmpty() && header.length() == 0) {
      return;
    }
    FieldSplitter splitter = FieldSplitter.of(format);
    Fields names = splitter.fields;
    names.reset(header.array());
    int count = splitter.split(header.array(), 0, header.length());
    if (count != columns.size()) {
      throw CopyErrors.badFormat(
          "wrong number of fields in header line: got %d, expected %d", count, columns.size());
    }
    for (int i = 0; i < count; i++) {
      if (!names.matches(i, columns.get(i).getBytes(UTF_8))) {
        String got =
            names.isNull(i)
                ? "null value (\"" + format.nullString() + "\")"
                : "\"" + names.get(i) + "\"";
        throw CopyErrors.badFormat(
            "column name mismatch in header line field %d: got %s, expected \"%s\"",
            i + 1, got, columns.get(i));
      }
    }
  }
}
