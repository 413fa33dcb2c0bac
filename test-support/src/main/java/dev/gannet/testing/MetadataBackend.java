package dev.gannet.testing;

import java.nio.file.Path;

/** The metadata stores that a test can run on. */
public enum MetadataBackend {
  SQLITE,
  POSTGRESQL,
  FOUNDATIONDB;

  /**
   * An empty store, as {@code --metadata} names it. On FoundationDB it replaces the one before.
   *
   * @param directory the test's own
   */
  public String newStore(Path directory) {
    return switch (this) {
      case SQLITE -> directory.resolve("metadata.db").toString();
      case POSTGRESQL -> Postgres.shared().newSchema();
      case FOUNDATIONDB -> "fdb:" + FoundationDb.shared().emptied();
    };
  }
}
