package dev.gannet.metadata;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.fdb.FdbKeyValueStore;
import dev.gannet.metadata.jdbc.JdbcKeyValueStore;
import dev.gannet.metadata.jdbc.PostgresDialect;
import dev.gannet.metadata.kv.KeyValueStore;
import java.nio.file.Path;
import java.time.InstantSource;

/** Where metadata is kept. Its text is safe to print. */
public sealed interface MetadataLocation {
  KeyValueStore open();

  /**
   * Reads {@code fdb:CLUSTER_FILE}, {@code jdbc:postgresql://...}, {@code jdbc:sqlite:FILE} or a
   * SQLite file's path. An error does not repeat the text, which may hold a password.
   */
  static MetadataLocation parse(String text) {
    if (text.startsWith("jdbc:postgresql:")) {
      return new Postgres(new PostgresDialect(text));
    } else if (text.matches("fdb:.+")) {
      return new FoundationDb(Path.of(text.substring("fdb:".length())));
    }
    String file = text.replaceFirst("^jdbc:sqlite:", "");
    // Another URL or a libpq connection string would otherwise become a file with an odd name.
    if (file.isEmpty() || file.matches("(?is)[a-z0-9+]*:.*|.*password=.*")) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "the metadata store must be a SQLite file, fdb:CLUSTER_FILE or"
              + " jdbc:postgresql://host:port/database");
    }
    return new Sqlite(Path.of(file));
  }

  /** A file of this machine. */
  record Sqlite(Path file) implements MetadataLocation {
    @Override
    public KeyValueStore open() {
      return JdbcKeyValueStore.sqlite(file);
    }

    @Override
    public String toString() {
      return file.toString();
    }
  }

  /** A database of a PostgreSQL server. */
  record Postgres(PostgresDialect dialect) implements MetadataLocation {
    @Override
    public KeyValueStore open() {
      return new JdbcKeyValueStore(dialect, InstantSource.system());
    }

    @Override
    public String toString() {
      return dialect.toString();
    }
  }

  /** A whole FoundationDB cluster. */
  record FoundationDb(Path clusterFile) implements MetadataLocation {
    @Override
    public KeyValueStore open() {
      return new FdbKeyValueStore(clusterFile, InstantSource.system());
    }

    @Override
    public String toString() {
      return "fdb:" + clusterFile;
    }
  }
}
