package dev.gannet.metadata.jdbc;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import dev.gannet.metadata.kv.KeyValueReader;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The store's tables, on one connection, for one thread at a time. */
final class KeyValueTables implements AutoCloseable {
  private final Connection connection;
  private final PairStatements pairs;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  KeyValueTables(Connection connection, PairStatements pairs) throws SQLException {
    this.pairs = pairs;
    this.connection = connection;
    connection.setAutoCommit(false);
  }

  void create(String bytesType) throws SQLException {
    update(pairs.create());
    update(
        "CREATE TABLE IF NOT EXISTS gannet_writes (version BIGINT PRIMARY KEY, ranges %s NOT NULL)"
            .formatted(bytesType));
    update(
        "CREATE TABLE IF NOT EXISTS gannet_clock"
            + " (id INTEGER PRIMARY KEY, version BIGINT NOT NULL)");
    update("INSERT INTO gannet_clock VALUES (1, 0) ON CONFLICT DO NOTHING");
  }

  long version() throws SQLException {
    return query("SELECT version FROM gannet_clock", row -> row.getLong(1)).getFirst();
  }

  /** Takes the lock that orders the commits of all processes, until this transaction ends. */
  long lockNextVersion() throws SQLException {
    update("UPDATE gannet_clock SET version = version + 1");
    return version();
  }

  List<KeyValue> range(Range range, int limit, KeyValueReader.Order order) throws SQLException {
    String sql =
        switch (order) {
          case ASCENDING -> pairs.ascending();
          case DESCENDING -> pairs.descending();
        };
    return query(
        sql, row -> new KeyValue(row.getBytes(1), row.getBytes(2)), range.begin, range.end, limit);
  }

  void set(byte[] key, byte[] value) throws SQLException {
    update(pairs.set(), key, value);
  }

  void clear(Range range) throws SQLException {
    update(pairs.clear(), range.begin, range.end);
  }

  /** What the versions above this one wrote, as far as it is remembered, newest first. */
  List<byte[]> writesAfter(long version) throws SQLException {
    return query(
        "SELECT ranges FROM gannet_writes WHERE version > ? ORDER BY version DESC",
        row -> row.getBytes(1),
        version);
  }

  void rememberWrites(long version, byte[] ranges) throws SQLException {
    update("INSERT INTO gannet_writes VALUES (?, ?)", version, ranges);
  }

  void forgetWritesBefore(long version) throws SQLException {
    update("DELETE FROM gannet_writes WHERE version < ?", version);
  }

  void commit() throws SQLException {
    connection.commit();
  }

  void rollback() throws SQLException {
    connection.rollback();
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException ignored) {
      // What was not committed is gone either way.
    }
  }

  private interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private <T> List<T> query(String sql, RowReader<T> reader, Object... arguments)
      throws SQLException {
    List<T> result = new ArrayList<>();
    try (ResultSet rows = bind(sql, arguments).executeQuery()) {
      while (rows.next()) {
        result.add(reader.read(rows));
      }
    }
    return result;
  }

  private void update(String sql, Object... arguments) throws SQLException {
    bind(sql, arguments).executeUpdate();
  }

  private PreparedStatement bind(String sql, Object[] arguments) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }
}
