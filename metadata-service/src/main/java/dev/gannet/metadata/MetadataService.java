package dev.gannet.metadata;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.ClusterIdentity;
import dev.gannet.metadata.layout.IdSequence;
import dev.gannet.metadata.layout.Payloads;
import dev.gannet.metadata.snapshot.Checkpointer;
import dev.gannet.metadata.snapshot.Snapshots;
import dev.gannet.metadata.snapshot.StorageLog;
import dev.gannet.metadata.transaction.OverlayTransaction;
import dev.gannet.metadata.transaction.Publisher;
import dev.gannet.metadata.transaction.TransactionServices;
import dev.gannet.objectstore.ObjectStore;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/**
 * One process's way to the catalog and the tables' versions. Any number of processes may open the
 * same stores. It does not close them.
 */
public final class MetadataService implements AutoCloseable {
  /** The database that the first start creates. */
  public static final String FIRST_DATABASE = "gannet";

  private final ClusterIdentity identity;
  private final TransactionServices services;
  private final AtomicLong transactions = new AtomicLong();

  private MetadataService(ClusterIdentity identity, TransactionServices services) {
    this.identity = identity;
    this.services = services;
  }

  /**
   * Opens a pair of stores, and sets them up if both are new. It fails, and changes nothing, if
   * they belong to different clusters or have a newer format.
   *
   * @param clock gives commits their time
   */
  public static MetadataService open(
      KeyValueStore store, ObjectStore objects, InstantSource clock) {
    ClusterIdentity identity = ClusterIdentity.establish(store, objects);
    int incarnation = identity.incarnation();
    long epoch = new IdSequence(store, IdSequence.Counter.EPOCH).next();
    Payloads payloads = new Payloads(objects, epoch);
    Checkpointer checkpointer = new Checkpointer(store, payloads);
    StorageLog log = new StorageLog(store, payloads, checkpointer);
    MetadataService service =
        new MetadataService(
            identity,
            new TransactionServices(
                epoch,
                objects,
                payloads,
                new Snapshots(store, payloads, log, incarnation),
                new Publisher(store, clock, incarnation, epoch),
                checkpointer,
                new IdSequence(store, IdSequence.Counter.OID),
                new IdSequence(store, IdSequence.Counter.STORAGE),
                new IdSequence(store, IdSequence.Counter.FILE),
                new ReentrantLock(true)));
    service.createFirstDatabase();
    return service;
  }

  private void createFirstDatabase() {
    try (Transaction transaction = begin()) {
      if (transaction.catalogVersion().equals(Version.ORIGIN)) {
        transaction.createDatabase(FIRST_DATABASE, CatalogObject.SUPERUSER);
        transaction.commit();
      }
    } catch (SqlError e) {
      // Another process may be starting at the same moment.
      if (e.state() != SqlState.DUPLICATE_DATABASE) {
        throw e;
      }
    }
  }

  /** Starts a transaction, which costs nothing until it reads. */
  public Transaction begin() {
    return new OverlayTransaction(services, transactions.incrementAndGet());
  }

  /** Names the cluster and its incarnation, within which an object's key is never used twice. */
  public String clusterId() {
    return identity.id() + "/" + identity.incarnation();
  }

  /** A number that no other process that opens these stores ever has. */
  public long epoch() {
    return services.epoch();
  }

  @Override
  public void close() {
    services.checkpointer().close();
  }
}
