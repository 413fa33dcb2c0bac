package dev.gannet.metadata.jdbc;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.Backoff;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.ArrayDeque;

/** The key-value contract on a SQL database. A transaction reads in a snapshot of the database. */
public final class JdbcKeyValueStore implements KeyValueStore {
  private static final int MAX_IDLE_READERS = 16;

  private final JdbcDialect dialect;
  private final InstantSource clock;
  private final GroupCommitter committer;
  private final ArrayDeque<KeyValueTables> idleReaders = new ArrayDeque<>();
  private boolean closed;

  /** Opens the store, creating its tables if need be. */
  public JdbcKeyValueStore(JdbcDialect dialect, InstantSource clock) {
    this.dialect = dialect;
    this.clock = clock;
    createTables(dialect);
    committer = new GroupCommitter(dialect);
  }

  /** Opens or creates a SQLite file. */
  public static JdbcKeyValueStore sqlite(Path file) {
    return new JdbcKeyValueStore(new SqliteDialect(file), InstantSource.system());
  }

  private static void createTables(JdbcDialect dialect) {
    Backoff backoff = new Backoff();
    while (true) {
      try (KeyValueTables tables = new KeyValueTables(dialect.connectWriter(), dialect.pairs())) {
        tables.create(dialect.bytesType());
        tables.commit();
        return;
      } catch (SQLException e) {
        RuntimeException failure = dialect.translate(e);
        if (!(failure instanceof RetryableFailure retryable)) {
          throw failure;
        }
        backoff.pause(retryable);
      }
    }
  }

  @Override
  public KeyValueTransaction begin() {
    return new JdbcTransaction(this, dialect, committer, clock);
  }

  KeyValueTables borrowReader() throws SQLException {
    synchronized (this) {
      if (closed) {
        throw closedError();
      } else if (!idleReaders.isEmpty()) {
        return idleReaders.pop();
      }
    }
    return new KeyValueTables(dialect.connectReader(), dialect.pairs());
  }

  /** Ends a reader's snapshot, and keeps the connection if it is well and wanted. */
  void giveBack(KeyValueTables reader) {
    try {
      reader.rollback();
      synchronized (this) {
        if (!closed && idleReaders.size() < MAX_IDLE_READERS) {
          idleReaders.push(reader);
          return;
        }
      }
    } catch (SQLException ignored) {
      // The connection is broken, and the next transaction opens another.
    }
    reader.close();
  }

  static SqlError closedError() {
    return SqlError.of(SqlState.ADMIN_SHUTDOWN, "the metadata store is closed");
  }

  @Override
  public void close() {
    committer.close();
    synchronized (this) {
      closed = true;
      idleReaders.forEach(KeyValueTables::close);
      idleReaders.clear();
    }
  }
}
