package dev.gannet.benchmarks.race;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** Opens DuckDB, whose driver must be on the class path, with a given share of the machine. */
public record DuckDb(int threads, long memoryBytes) {
  /** Opens or creates a database file. */
  public Connection open(Path file) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("threads", String.valueOf(threads));
    settings.setProperty("memory_limit", memoryBytes + "B");
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    return DriverManager.getConnection("jdbc:duckdb:" + file, settings);
  }

  /** The statement that loads a file of {@code |}-separated text. */
  public static String copySql(String table, Path file) {
    return "COPY %s FROM %s (FORMAT csv, DELIMITER '|', HEADER false, AUTO_DETECT false)"
        .formatted(table, literal(file));
  }

  /** A file's name as a SQL string. */
  public static String literal(Path file) {
    return "'" + file.toAbsolutePath().toString().replace("'", "''") + "'";
  }
}
