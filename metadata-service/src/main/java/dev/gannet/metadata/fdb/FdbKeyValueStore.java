package dev.gannet.metadata.fdb;

import com.apple.foundationdb.Database;
import com.apple.foundationdb.FDB;
import com.apple.foundationdb.FDBException;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;

/**
 * The key-value contract on the system that it was taken from. It uses the cluster's whole key
 * space.
 */
public final class FdbKeyValueStore implements KeyValueStore {
  private static final int API_VERSION = 730;

  /** Without a time-out, calls block for as long as the cluster is down. */
  private static final Duration TRANSACTION_TIMEOUT = MAX_TRANSACTION_AGE.multipliedBy(2);

  private final String name;
  private final InstantSource clock;
  private final Database database;
  private boolean closed;

  public FdbKeyValueStore(Path clusterFile, InstantSource clock) {
    this.name = "fdb:" + clusterFile;
    this.clock = clock;
    if (!Files.isRegularFile(clusterFile) || !Files.isReadable(clusterFile)) {
      throw SqlError.of(
          SqlState.UNDEFINED_FILE,
          "could not read FoundationDB's cluster file \"%s\"",
          clusterFile);
    }
    try {
      database = client().open(clusterFile.toString());
      database.options().setTransactionTimeout(TRANSACTION_TIMEOUT.toMillis());
    } catch (FDBException e) {
      throw SqlError.of(SqlState.CONFIG_FILE_ERROR, "could not open %s: %s", name, e.getMessage())
          .causedBy(e);
    }
  }

  private static FDB client() {
    try {
      FDB client = FDB.selectAPIVersion(API_VERSION);
      // Its hook would stop the network while ours is still finishing commits.
      client.disableShutdownHook();
      return client;
    } catch (LinkageError e) {
      throw SqlError.of(
              SqlState.CONFIG_FILE_ERROR,
              "could not load FoundationDB's client library: install libfdb_c 7.3, or name its"
                  + " directory in LD_LIBRARY_PATH")
          .detail("%s", e)
          .causedBy(e);
    }
  }

  @Override
  public synchronized KeyValueTransaction begin() {
    if (closed) {
      throw SqlError.of(SqlState.ADMIN_SHUTDOWN, "the metadata store is closed");
    }
    return new FdbTransaction(database.createTransaction(), name, clock);
  }

  @Override
  public synchronized void close() {
    closed = true;
    database.close();
  }
}
