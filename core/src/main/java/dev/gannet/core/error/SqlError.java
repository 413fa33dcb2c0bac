package dev.gannet.core.error;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An error for the client. The message is a lower-case phrase; detail (facts) and hint (advice) are
 * sentences. Formats take users' text only as arguments.
 */
public final class SqlError extends RuntimeException {
  /** The position of an error that points at no place in the statement. */
  public static final int NO_POSITION = -1;

  private static final long serialVersionUID = 1;

  private final SqlState state;
  private @Nullable String detail;
  private @Nullable String hint;
  private @Nullable String context;
  private @Nullable String table;
  private @Nullable String column;
  private @Nullable String constraint;
  private int position = NO_POSITION;

  private SqlError(SqlState state, String message) {
    super(message);
    this.state = state;
  }

  public static SqlError of(SqlState state, String format, @Nullable Object... arguments) {
    return new SqlError(state, text(format, arguments));
  }

  /** SQL that PostgreSQL accepts and Gannet does not: "{@code what} is not supported". */
  public static SqlError unsupported(String what) {
    return of(SqlState.FEATURE_NOT_SUPPORTED, "%s is not supported", what);
  }

  /** A broken invariant. */
  public static SqlError internal(String format, @Nullable Object... arguments) {
    return of(SqlState.INTERNAL_ERROR, format, arguments);
  }

  /** What to tell the client about any failure, including one wrapped by a future. */
  public static SqlError from(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SqlError error) {
        return error;
      } else if (cause instanceof OutOfMemoryError) {
        return of(SqlState.OUT_OF_MEMORY, "out of memory").causedBy(cause);
      } else if (cause instanceof StackOverflowError) {
        return of(SqlState.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded");
      }
    }
    return internal("internal error: %s", failure).causedBy(failure);
  }

  public SqlError detail(String format, @Nullable Object... arguments) {
    detail = text(format, arguments);
    return this;
  }

  public @Nullable String detail() {
    return detail;
  }

  public SqlError hint(String format, @Nullable Object... arguments) {
    hint = text(format, arguments);
    return this;
  }

  public @Nullable String hint() {
    return hint;
  }

  /** Says where the work was, such as a line of a COPY. */
  public SqlError context(String format, @Nullable Object... arguments) {
    context = text(format, arguments);
    return this;
  }

  public @Nullable String context() {
    return context;
  }

  /** Names the rule that a row has broken, for clients that do not want to read the message. */
  public SqlError breaking(
      String tableName, @Nullable String columnName, @Nullable String constraintName) {
    table = tableName;
    column = columnName;
    constraint = constraintName;
    return this;
  }

  public @Nullable String table() {
    return table;
  }

  public @Nullable String column() {
    return column;
  }

  public @Nullable String constraint() {
    return constraint;
  }

  /** Points at a {@code char} offset, from 0, in the statement's text, unless it already points. */
  public SqlError at(int offset) {
    if (position == NO_POSITION) {
      position = offset;
    }
    return this;
  }

  public int position() {
    return position;
  }

  public SqlError causedBy(Throwable cause) {
    initCause(cause);
    return this;
  }

  public SqlState state() {
    return state;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  private static String text(String format, @Nullable Object[] arguments) {
    return String.format(Locale.ROOT, format, arguments);
  }
}
