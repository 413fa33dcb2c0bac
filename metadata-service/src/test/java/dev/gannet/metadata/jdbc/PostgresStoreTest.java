package dev.gannet.metadata.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.MetadataLocation;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueStoreContract;
import dev.gannet.testing.Postgres;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PostgresStoreTest extends KeyValueStoreContract {
  private String url;
  private volatile Instant now = Instant.EPOCH;

  @Override
  protected KeyValueStore connect() {
    if (url == null) {
      url = Postgres.shared().newSchema();
    }
    return new JdbcKeyValueStore(new PostgresDialect(url), () -> now);
  }

  @Override
  protected void letTimePass(Duration time) {
    now = now.plus(time);
  }

  @Test
  void writersCarryOnThroughACrashOfTheServerAndLoseNothing() {
    AtomicBoolean restarted = new AtomicBoolean();
    try (ExecutorService threads = Executors.newFixedThreadPool(2)) {
      var first = CompletableFuture.supplyAsync(() -> writeUntil(restarted, store, "a"), threads);
      var second = CompletableFuture.supplyAsync(() -> writeUntil(restarted, other, "b"), threads);
      try {
        Postgres.shared().crashAndRestart();
      } finally {
        restarted.set(true);
      }
      assertThat(Stream.concat(first.join().stream(), second.join().stream()))
          .allMatch(key -> read(key) != null);
    }
  }

  /** Gives the keys that were acknowledged, of which the last was written after the signal. */
  private static List<String> writeUntil(
      AtomicBoolean signal, KeyValueStore client, String prefix) {
    List<String> keys = new ArrayList<>();
    for (boolean last = false; !last; ) {
      last = signal.get();
      String key = prefix + keys.size();
      write(client, t -> t.set(bytes(key), new byte[] {(byte) t.readVersion()}));
      keys.add(key);
    }
    return keys;
  }

  @Test
  void aFrozenProcessLosesTheCommitLock() throws SQLException {
    PostgresDialect dialect = new PostgresDialect(url);
    try (KeyValueTables frozen = new KeyValueTables(dialect.connectWriter(), dialect.pairs())) {
      frozen.lockNextVersion();
      frozen.set(bytes("frozen"), bytes("1"));
      write(store, t -> t.set(bytes("a"), bytes("1")));
      assertThatThrownBy(frozen::commit).isInstanceOf(SQLException.class);
    }
    assertThat(read("frozen")).isNull();
  }

  @Test
  void severalFirstStartsAgree() {
    MetadataLocation fresh = MetadataLocation.parse(Postgres.shared().newSchema());
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      IntStream.range(0, 4)
          .mapToObj(_ -> CompletableFuture.runAsync(() -> fresh.open().close(), threads))
          .toList()
          .forEach(CompletableFuture::join);
    }
  }

  @Test
  void anErrorNamesTheServerAndNoPassword() {
    MetadataLocation absent =
        MetadataLocation.parse(Postgres.shared().endpoint().url("absent") + "&password=hush");
    assertThatThrownBy(absent::open)
        .isInstanceOf(SqlError.class)
        .hasMessageContainingAll("127.0.0.1", "\"absent\" does not exist")
        .hasMessageNotContaining("hush");
    assertThat(absent.toString()).endsWith("/absent");
  }
}
