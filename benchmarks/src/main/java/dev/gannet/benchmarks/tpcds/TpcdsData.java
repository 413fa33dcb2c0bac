package dev.gannet.benchmarks.tpcds;

import dev.gannet.benchmarks.race.DuckDb;
import dev.gannet.benchmarks.race.Engine;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tables as files of {@code |}-separated text in a directory, so that all engines load the same
 * bytes.
 */
public record TpcdsData(double scale, Path directory) {
  private static final List<Table> TABLES =
      Table.getBaseTables().stream().filter(table -> table != Table.DBGEN_VERSION).toList();

  /** The files of a scale, in a directory of their own under another. */
  public static TpcdsData under(Path parent, double scale) throws IOException {
    return new TpcdsData(scale, Files.createDirectories(parent.resolve("tpcds-" + scale)));
  }

  /** Writes the files that the directory lacks, on all cores. */
  public TpcdsData generate() {
    TABLES.parallelStream().filter(table -> !Files.exists(text(table))).forEach(this::write);
    return this;
  }

  private void write(Table table) {
    Path partial = directory.resolve(table.getName() + ".partial");
    try {
      try (Writer out = Files.newBufferedWriter(partial)) {
        for (List<List<String>> rows :
            Results.constructResults(
                table, Session.getDefaultSession().withScale(scale).withTable(table))) {
          String separator = "";
          for (String value : rows.getFirst()) {
            out.append(separator).append(value == null ? "" : value);
            separator = "|";
          }
          out.append('\n');
        }
      }
      Files.move(partial, text(table));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path text(Table table) {
    return directory.resolve(table.getName() + ".dat");
  }

  /** Whether a server has all the tables. It is an error if they hold another scale. */
  public boolean isLoaded(Engine server) throws SQLException {
    for (Table table : TABLES) {
      if (!server.hasTable(table.getName())) {
        return false;
      }
    }
    long customers =
        Session.getDefaultSession().withScale(scale).getScaling().getRowCount(Table.CUSTOMER);
    if (!server
        .fetch("SELECT count(*) FROM customer")
        .getFirst()
        .values()
        .equals(List.of(BigDecimal.valueOf(customers)))) {
      throw new SQLException(
          "the tables are not TPC-DS at scale %s: drop them or use another database"
              .formatted(scale));
    }
    return true;
  }

  /** Creates and fills the tables of a server that speaks PostgreSQL, all or none. */
  public void load(Engine server) throws SQLException, IOException {
    server.execute("BEGIN");
    for (Table table : TABLES) {
      server.execute(createSql(table));
      server.copyIn(
          "COPY %s FROM STDIN (DELIMITER '|', NULL '')".formatted(table.getName()),
          out -> Files.copy(text(table), out));
    }
    server.execute("COMMIT");
  }

  /** Loads DuckDB's own format, and makes it divide integers and sort NULLs as PostgreSQL does. */
  public void loadDuckDb(Engine duckDb) throws SQLException {
    for (Table table : TABLES) {
      duckDb.execute(createSql(table));
      duckDb.execute(DuckDb.copySql(table.getName(), text(table)));
    }
    duckDb.execute("CHECKPOINT");
    duckDb.execute("SET integer_division = true");
    duckDb.execute("SET default_null_order = 'nulls_last_on_asc_first_on_desc'");
  }

  private static String createSql(Table table) {
    return Stream.of(table.getColumns())
        .sorted(Comparator.comparingInt(Column::getPosition))
        .map(column -> column.getName() + " " + sqlType(column.getType()))
        .collect(Collectors.joining(", ", "CREATE TABLE " + table.getName() + " (", ")"));
  }

  private static String sqlType(ColumnType type) {
    int precision = type.getPrecision().orElse(0);
    return switch (type.getBase()) {
      case INTEGER -> "integer";
      case IDENTIFIER -> "bigint";
      case DATE -> "date";
      case TIME -> "time";
      case DECIMAL -> "numeric(%d,%d)".formatted(precision, type.getScale().orElse(0));
      case VARCHAR -> "varchar(%d)".formatted(precision);
      case CHAR -> "char(%d)".formatted(precision);
    };
  }
}
