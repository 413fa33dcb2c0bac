package dev.gannet.metadata.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueStoreContract;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends KeyValueStoreContract {
  @TempDir Path directory;
  private volatile Instant now = Instant.EPOCH;

  @Override
  protected KeyValueStore connect() {
    return new JdbcKeyValueStore(dialect(), () -> now);
  }

  private JdbcDialect dialect() {
    return new SqliteDialect(directory.resolve("odd ?name%/metadata.db"));
  }

  @Override
  protected void letTimePass(Duration time) {
    now = now.plus(time);
  }

  @Test
  void aTransactionIsTooOldOnceItsRivalsAreForgotten() throws SQLException {
    try (KeyValueTransaction late = store.begin();
        KeyValueTables tables = new KeyValueTables(dialect().connectWriter(), dialect().pairs())) {
      late.get(bytes("a"));
      late.set(bytes("a"), bytes("late"));
      write(other, t -> t.set(bytes("a"), bytes("rival")));
      tables.forgetWritesBefore(Long.MAX_VALUE);
      tables.commit();
      assertThatThrownBy(late::commit).isInstanceOf(RetryableFailure.class);
    }
    assertThat(read("a")).isEqualTo(bytes("rival"));
  }

  @Test
  void aFullDatabaseCommitsNothingAndStaysUsable() {
    try (KeyValueStore small = new JdbcKeyValueStore(new SmallDisk(dialect()), () -> now)) {
      assertThatThrownBy(
              () ->
                  write(
                      small,
                      t -> {
                        t.set(bytes("first"), bytes("1"));
                        t.set(bytes("big"), new byte[100_000]);
                      }))
          .isInstanceOfSatisfying(
              SqlError.class, e -> assertThat(e.state()).isEqualTo(SqlState.DISK_FULL));
      write(small, t -> t.set(bytes("later"), bytes("2")));
    }
    assertThat(read("first")).isNull();
    assertThat(read("later")).isEqualTo(bytes("2"));
  }

  @Test
  void refusesAFileThatIsNoDatabase() throws IOException {
    Path file = Files.writeString(directory.resolve("notes"), "not a database ".repeat(99));
    assertThatThrownBy(() -> JdbcKeyValueStore.sqlite(file))
        .isInstanceOfSatisfying(
            SqlError.class, e -> assertThat(e.state()).isEqualTo(SqlState.DATA_CORRUPTED))
        .hasMessageContaining("notes");
  }

  private record SmallDisk(JdbcDialect real) implements JdbcDialect {
    @Override
    public Connection connectWriter() throws SQLException {
      Connection connection = real.connectWriter();
      try (var statement = connection.createStatement()) {
        statement.execute("PRAGMA max_page_count = 16");
      }
      return connection;
    }

    @Override
    public Connection connectReader() throws SQLException {
      return real.connectReader();
    }

    @Override
    public String bytesType() {
      return real.bytesType();
    }

    @Override
    public RuntimeException translate(SQLException failure) {
      return real.translate(failure);
    }

    @Override
    public boolean rolledBack(SQLException failure) {
      return real.rolledBack(failure);
    }
  }
}
