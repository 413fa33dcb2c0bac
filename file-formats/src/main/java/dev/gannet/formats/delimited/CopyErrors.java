package dev.gannet.formats.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.functions.codec.Utf8;

/** Makes COPY's errors, and says where in the input they arose. */
record CopyErrors(String table) {
  /** The most bytes of a line or value that a context shows. */
  private static final int MAX_SHOWN = 100;

  private static final Bytes BYTE_ORDER_MARK = Bytes.of("\uFEFF");

  static SqlError badFormat(String format, Object... arguments) {
    return SqlError.of(SqlState.BAD_COPY_FILE_FORMAT, format, arguments);
  }

  static SqlError unterminatedQuote() {
    return badFormat("unterminated CSV quoted field");
  }

  SqlError atLine(SqlError error, long line) {
    return error.context("COPY %s, line %d", table, line);
  }

  SqlError inRecord(SqlError error, long line, Bytes record) {
    return error.context("COPY %s, line %d: \"%s\"", table, line, cut(record, MAX_SHOWN));
  }

  SqlError inField(SqlError error, long line, String column, Bytes value) {
    return error.context(
        "COPY %s, line %d, column %s: \"%s\"", table, line, column, cut(value, MAX_SHOWN));
  }

  /** Explains an error in a record that starts with a byte-order mark, which nobody can see. */
  static SqlError explainMark(SqlError error, Bytes record) {
    int length = BYTE_ORDER_MARK.length();
    if (record.length() >= length
        && Bytes.copyOf(record.array(), 0, length).equals(BYTE_ORDER_MARK)) {
      return error.hint(
          "The line starts with a byte-order mark. Save the file as UTF-8 without one.");
    }
    return error;
  }

  /** Valid text, shortened to whole characters if it has more bytes than this. */
  static String cut(Bytes text, int limit) {
    if (text.length() <= limit) {
      return text.toString();
    }
    int length = limit;
    while (length > 0 && Utf8.isContinuation(text.array()[length])) {
      length--;
    }
    return new String(text.array(), 0, length, UTF_8) + "...";
  }
}
