package dev.gannet.deploy.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.deploy.sql.SqlCase.Kind;
import dev.gannet.deploy.sql.SqlCase.Option;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgResultSet;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Sends a case to a server and writes down what comes back. */
final class CaseRunner {
  private static final Pattern COPY_IN = Pattern.compile("(?is)\\s*COPY\\b.*\\bFROM\\s+STDIN\\b.*");
  private static final Pattern COPY_OUT = Pattern.compile("(?is)\\s*COPY\\b.*\\bTO\\s+STDOUT\\b.*");

  /** Text that, left bare, would be invisible or could be taken for something else. */
  private static final Pattern NEEDS_QUOTES =
      Pattern.compile("(?sU)|NULL|[\"\\s].*|.*\\s|.*[|\\p{Cntrl}].*");

  private CaseRunner() {}

  static Outcome run(Connection connection, SqlCase sqlCase) {
    try {
      if (COPY_IN.matcher(sqlCase.sql()).matches()) {
        InputStream input = new ByteArrayInputStream(sqlCase.input().getBytes(UTF_8));
        return count(copyManager(connection).copyIn(sqlCase.sql(), input));
      }
      return COPY_OUT.matcher(sqlCase.sql()).matches()
          ? copyOut(connection, sqlCase)
          : execute(connection, sqlCase);
    } catch (SQLException e) {
      return error(e, sqlCase);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Of several statements in one case, the last gives the outcome. */
  private static Outcome execute(Connection connection, SqlCase sqlCase) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      Outcome last = count(0);
      for (boolean hasRows = statement.execute(sqlCase.sql());
          hasRows || statement.getLargeUpdateCount() >= 0;
          hasRows = statement.getMoreResults()) {
        last =
            hasRows
                ? rows(statement.getResultSet(), sqlCase)
                : count(statement.getLargeUpdateCount());
      }
      return last;
    }
  }

  private static Outcome count(long rows) {
    return new Outcome(
        Kind.STATEMENT, rows == 0 ? List.of() : List.of(rows + (rows == 1 ? " row" : " rows")));
  }

  private static Outcome rows(ResultSet rows, SqlCase sqlCase) throws SQLException {
    int width = rows.getMetaData().getColumnCount();
    List<String> lines = new ArrayList<>();
    StringJoiner heading = new StringJoiner(" | ").setEmptyValue("(no columns)");
    for (int column = 1; column <= width; column++) {
      heading.add(
          cell(rows.getMetaData().getColumnLabel(column)) + " " + type(rows, column, sqlCase));
    }
    lines.add(heading.toString());
    while (rows.next()) {
      StringJoiner row = new StringJoiner(" | ").setEmptyValue("()");
      for (int column = 1; column <= width; column++) {
        row.add(cell(rows.getString(column)));
      }
      lines.add(row.toString());
    }
    return new Outcome(Kind.QUERY, lines);
  }

  /** Works from the OID, since the driver's own type names cost a catalog query. */
  private static String type(ResultSet rows, int column, SqlCase sqlCase) throws SQLException {
    int oid = rows.unwrap(PgResultSet.class).getColumnOID(column);
    String name = Oid.toString(oid).toLowerCase(Locale.ROOT);
    ResultSetMetaData columns = rows.getMetaData();
    int precision = columns.getPrecision(column);
    if (!sqlCase.has(Option.MODIFIERS) || precision == 0 || precision == Integer.MAX_VALUE) {
      return name;
    }
    return switch (oid) {
      case Oid.NUMERIC -> "%s(%d,%d)".formatted(name, precision, columns.getScale(column));
      case Oid.BPCHAR, Oid.VARCHAR -> "%s(%d)".formatted(name, precision);
      case Oid.TIMESTAMP -> "%s(%d)".formatted(name, columns.getScale(column));
      default -> name;
    };
  }

  private static Outcome copyOut(Connection connection, SqlCase sqlCase)
      throws SQLException, IOException {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    long rows = copyManager(connection).copyOut(sqlCase.sql(), output);
    List<String> lines = new ArrayList<>(List.of("COPY " + rows));
    Pattern.compile("([^\n]*)\n|[^\n]+")
        .matcher(output.toString(UTF_8))
        .results()
        .map(
            line -> line.group(1) != null ? cell(line.group(1)) : cell(line.group()) + " (unended)")
        .forEach(lines::add);
    return new Outcome(Kind.QUERY, lines);
  }

  private static Outcome error(SQLException e, SqlCase sqlCase) {
    ServerErrorMessage error = e instanceof PSQLException p ? p.getServerErrorMessage() : null;
    if (error == null) {
      return new Outcome(Kind.ERROR, List.of("driver: " + e));
    }
    List<String> lines = new ArrayList<>();
    lines.add(error.getSQLState() + " " + escape(error.getMessage()));
    if (sqlCase.has(Option.POSITION)) {
      lines.add("position: " + error.getPosition());
    }
    if (sqlCase.has(Option.CONTEXT)) {
      lines.add("context: " + escape(String.valueOf(error.getWhere())));
    }
    return new Outcome(Kind.ERROR, lines);
  }

  private static CopyManager copyManager(Connection connection) throws SQLException {
    return connection.unwrap(PGConnection.class).getCopyAPI();
  }

  static String cell(@Nullable String value) {
    if (value == null) {
      return "NULL";
    }
    return NEEDS_QUOTES.matcher(value).matches()
        ? '"' + escape(value).replace("\"", "\\\"") + '"'
        : value;
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    text.chars()
        .forEach(
            c ->
                escaped.append(
                    switch (c) {
                      case '\\' -> "\\\\";
                      case '\n' -> "\\n";
                      case '\r' -> "\\r";
                      case '\t' -> "\\t";
                      default ->
                          Character.isISOControl(c)
                              ? "\\x%02x".formatted(c)
                              : String.valueOf((char) c);
                    }));
    return escaped.toString();
  }
}
