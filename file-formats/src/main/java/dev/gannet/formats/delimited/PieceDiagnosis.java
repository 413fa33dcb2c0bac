package dev.gannet.formats.delimited;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.codec.Utf8;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Goes through a bad piece a record at a time, making PostgreSQL's checks in its order. */
final class PieceDiagnosis {
  /** The most bytes of each value that the detail of a constraint's error shows. */
  private static final int MAX_SHOWN = 64;

  private final CopyErrors errors;
  private final List<ColumnParser> columns;
  private final TextFormat format;
  private final FieldSplitter splitter;
  private final byte[] data;
  private final int end;

  PieceDiagnosis(
      String table, List<ColumnParser> columns, TextFormat format, byte[] data, int end) {
    this.columns = columns;
    this.format = format;
    this.data = data;
    this.end = end;
    errors = new CopyErrors(table);
    splitter = FieldSplitter.of(format);
  }

  Optional<SqlError> firstError(int start, long firstLine) {
    RecordScanner scanner =
        new RecordScanner(format, start, firstLine, lineEndBefore(start, firstLine));
    try {
      while (scanner.next(data, end, true) == RecordScanner.Stop.RECORD) {
        int from = scanner.recordStart();
        validate(from, scanner.position(), scanner.line());
        check(Bytes.copyOf(data, from, scanner.contentEnd() - from), scanner.line());
      }
    } catch (SqlError e) {
      return Optional.of(e);
    }
    return Optional.empty();
  }

  /** The style that the cutter knew at the start of the piece, which decides how lines count. */
  private RecordScanner.LineEnd lineEndBefore(int start, long firstLine) {
    RecordScanner probe = new RecordScanner(format, start, 1, RecordScanner.LineEnd.UNKNOWN);
    if (firstLine > 1) {
      probe.next(data, end, true);
    }
    return probe.lineEnd();
  }

  private void validate(int start, int recordEnd, long line) {
    try {
      Utf8.validate(data, start, recordEnd - start);
    } catch (SqlError e) {
      throw errors.atLine(e, line);
    }
  }

  private void check(Bytes record, long line) {
    Fields fields = split(record, line);
    Vector[] row = new Vector[columns.size()];
    for (int i = 0; i < row.length; i++) {
      ColumnParser column = columns.get(i);
      if (i == fields.size()) {
        SqlError error = CopyErrors.badFormat("missing data for column \"%s\"", column.name());
        throw errors.inRecord(error, line, record);
      }
      try {
        row[i] = column.parse(fields, i, 1, 1);
      } catch (SqlError e) {
        SqlError error = i == 0 ? CopyErrors.explainMark(e, record) : e;
        throw errors.inField(error, line, column.name(), column.textOf(fields, i));
      }
    }
    for (int i = 0; i < row.length; i++) {
      if (columns.get(i).violatesNotNull(row[i])) {
        throw errors.inRecord(nullViolation(columns.get(i), row), line, record);
      }
    }
  }

  private Fields split(Bytes record, long line) {
    Fields fields = splitter.fields;
    fields.reset(record.array());
    try {
      if (columns.isEmpty()
          ? record.length() > 0
          : splitter.split(record.array(), 0, record.length()) > columns.size()) {
        throw extraData(record, fields.size());
      }
    } catch (SqlError e) {
      throw errors.inRecord(e, line, record);
    }
    return fields;
  }

  private SqlError extraData(Bytes record, int fields) {
    SqlError error = CopyErrors.badFormat("extra data after last expected column");
    if (fields == columns.size() + 1 && record.array()[record.length() - 1] == format.delimiter()) {
      return error.hint(
          "The line ends with a delimiter, which starts one more column. Remove it from each"
              + " line.");
    }
    return error;
  }

  private SqlError nullViolation(ColumnParser column, Vector[] row) {
    String values =
        IntStream.range(0, row.length)
            .mapToObj(i -> CopyErrors.cut(columns.get(i).show(row[i]), MAX_SHOWN))
            .collect(Collectors.joining(", "));
    return SqlError.of(
            SqlState.NOT_NULL_VIOLATION,
            "null value in column \"%s\" of relation \"%s\" violates not-null constraint",
            column.name(),
            errors.table())
        .detail("Failing row contains (%s).", values);
  }
}
