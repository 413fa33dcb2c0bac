package dev.gannet.metadata.jdbc;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.RetryableFailure;
import dev.gannet.objectstore.Directories;
import dev.gannet.objectstore.StorageErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** A SQLite file in WAL mode, synced at every commit. */
public final class SqliteDialect implements JdbcDialect {
  private static final int BUSY_TIMEOUT_MILLIS = 2_000;

  private final Path file;

  /** Creates the file's directory if need be. */
  public SqliteDialect(Path file) {
    this.file = file.toAbsolutePath();
    Path directory = requireNonNull(this.file.getParent());
    try {
      Directories.createDurably(directory);
    } catch (IOException e) {
      throw StorageErrors.of("create directory", directory.toString(), e);
    }
  }

  @Override
  public Connection connectReader() throws SQLException {
    return connect(new SQLiteConfig());
  }

  @Override
  public Connection connectWriter() throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    return connect(config);
  }

  private Connection connect(SQLiteConfig config) throws SQLException {
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
    config.setGetGeneratedKeys(false);
    return config.createConnection("jdbc:sqlite:" + file.toUri());
  }

  @Override
  public String bytesType() {
    return "BLOB";
  }

  @Override
  public RuntimeException translate(SQLException failure) {
    return switch (code(failure)) {
      case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL ->
          new RetryableFailure(
              RetryableFailure.Reason.UNAVAILABLE, "\"" + file + "\" is locked by another process");
      case SQLITE_FULL -> error(SqlState.DISK_FULL, failure);
      case SQLITE_CORRUPT, SQLITE_NOTADB -> error(SqlState.DATA_CORRUPTED, failure);
      default -> error(SqlState.IO_ERROR, failure);
    };
  }

  @Override
  public boolean rolledBack(SQLException failure) {
    return code(failure) == SQLiteErrorCode.SQLITE_FULL
        || code(failure) == SQLiteErrorCode.SQLITE_BUSY;
  }

  private static SQLiteErrorCode code(SQLException failure) {
    return SQLiteErrorCode.getErrorCode(failure.getErrorCode() & 0xff);
  }

  private SqlError error(SqlState state, SQLException failure) {
    return SqlError.of(state, "could not use metadata file \"%s\": %s", file, failure.getMessage())
        .causedBy(failure);
  }
}
