package dev.gannet.executor.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.WriteRules;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.codec.Utf8;
import java.util.StringJoiner;

/** Refuses the first new row that breaks NOT NULL or a CHECK constraint. */
final class RowConstraints {
  /** As in PostgreSQL, a longer value is cut in the error's detail. */
  private static final int MAX_VALUE_BYTES = 64;

  private RowConstraints() {}

  static void enforce(WriteRules rules, Batch rows, Scratch scratch) {
    int failing = rows.size();
    StoredColumn nullColumn = null;
    for (int i = 0; i < rules.columns().size(); i++) {
      if (rules.columns().get(i).notNull() && rows.column(i).mayHaveNulls()) {
        int row = first(rows.column(i), true, failing);
        nullColumn = row < failing ? rules.columns().get(i) : nullColumn;
        failing = row;
      }
    }
    if (!rules.checks().isEmpty()) {
      Vector failedChecks = rows.column(rules.failedCheckColumn());
      int row = first(failedChecks, false, failing);
      if (row < failing) {
        String check =
            rules.checks().get(((Long) requireNonNull(failedChecks.get(row))).intValue());
        throw SqlError.of(
                SqlState.CHECK_VIOLATION,
                "new row for relation \"%s\" violates check constraint \"%s\"",
                rules.table(),
                check)
            .detail("Failing row contains (%s).", describe(rules, rows, row, scratch))
            .breaking(rules.table(), null, check);
      }
    }
    if (nullColumn != null) {
      throw SqlError.of(
              SqlState.NOT_NULL_VIOLATION,
              "null value in column \"%s\" of relation \"%s\" violates not-null constraint",
              nullColumn.name(),
              rules.table())
          .detail("Failing row contains (%s).", describe(rules, rows, failing, scratch))
          .breaking(rules.table(), nullColumn.name(), null);
    }
  }

  /** The first row that is NULL, or that is not; the end if there is none before it. */
  private static int first(Vector values, boolean isNull, int end) {
    int row = 0;
    while (row < end && values.isNull(row) != isNull) {
      row++;
    }
    return row;
  }

  private static String describe(WriteRules rules, Batch rows, int row, Scratch scratch) {
    StringJoiner values = new StringJoiner(", ");
    for (int i = 0; i < rules.columns().size(); i++) {
      if (rows.column(i).isNull(row)) {
        values.add("null");
      } else {
        ByteSink text = new ByteSink();
        TextCodec.of(rules.columns().get(i).type())
            .format(rows.column(i).flatten(scratch), row, text);
        int length = Math.min(text.size(), MAX_VALUE_BYTES);
        while (length < text.size() && Utf8.isContinuation(text.array()[length])) {
          length--;
        }
        values.add(
            new String(text.array(), 0, length, UTF_8) + (length < text.size() ? "..." : ""));
      }
    }
    return values.toString();
  }
}
