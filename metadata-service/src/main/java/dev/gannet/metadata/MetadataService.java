package dev.gannet.metadata;

import com.google.common.util.concurrent.MoreExecutors;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.backup.Backup;
import dev.gannet.metadata.cluster.ClusterObject;
import dev.gannet.metadata.collect.Collector;
import dev.gannet.metadata.epoch.Epoch;
import dev.gannet.metadata.epoch.Epochs;
import dev.gannet.metadata.epoch.Pulse;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.ClusterIdentity;
import dev.gannet.metadata.layout.EpochMarks;
import dev.gannet.metadata.layout.IdSequence;
import dev.gannet.metadata.layout.Payloads;
import dev.gannet.metadata.lock.LockManager;
import dev.gannet.metadata.sequence.SequenceCounters;
import dev.gannet.metadata.snapshot.Checkpointer;
import dev.gannet.metadata.snapshot.Snapshots;
import dev.gannet.metadata.snapshot.StorageLog;
import dev.gannet.metadata.transaction.CommitTurns;
import dev.gannet.metadata.transaction.OverlayTransaction;
import dev.gannet.metadata.transaction.Publisher;
import dev.gannet.metadata.transaction.TransactionServices;
import dev.gannet.objectstore.ObjectStore;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * One process's way to the catalog and the tables' versions. Any number of processes may open the
 * same stores. It does not close them.
 */
public final class MetadataService implements AutoCloseable {
  /** The database that the first start creates. */
  public static final String FIRST_DATABASE = "gannet";

  private static final System.Logger LOGGER = System.getLogger(MetadataService.class.getName());

  private final KeyValueStore store;
  private final ObjectStore objects;
  private final InstantSource clock;
  private final ClusterIdentity identity;
  private final ExecutorService checkpoints;
  private final Pulse pulse;
  private final Set<Integer> changedTables = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService heartbeats =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("heartbeat").daemon().factory());
  private final ScheduledExecutorService collections =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("collector").daemon().factory());
  private final Collector collector;
  private volatile TransactionServices services;

  /** So that an outage is logged once. */
  private boolean beatsFail;

  private MetadataService(
      KeyValueStore store, ObjectStore objects, InstantSource clock, ExecutorService checkpoints) {
    this.store = store;
    this.objects = objects;
    this.clock = clock;
    this.checkpoints = checkpoints;
    identity = ClusterIdentity.establish(store, objects);
    pulse = new Pulse(clock);
    EpochMarks marks = new EpochMarks(store, objects);
    services = startEpoch();
    marks.add(services.epoch().id());
    collector = new Collector(this::services, this::beat, identity);
    beat();
    createFirstDatabase();
  }

  /**
   * Opens a pair of stores, and sets them up if both are new. It fails, and changes nothing, if
   * they belong to different clusters or have a newer format.
   *
   * @param clock gives commits their time, and measures the silence of other processes
   */
  public static MetadataService open(
      KeyValueStore store, ObjectStore objects, InstantSource clock) {
    MetadataService service =
        new MetadataService(
            store,
            objects,
            clock,
            Executors.newSingleThreadExecutor(
                Thread.ofPlatform().name("checkpoints").daemon().factory()));
    long millis = Pulse.INTERVAL.toMillis();
    var _ =
        service.heartbeats.scheduleWithFixedDelay(
            service::tryBeat, millis, millis, TimeUnit.MILLISECONDS);
    long pause = Collector.INTERVAL.toMillis();
    var _ =
        service.collections.scheduleWithFixedDelay(
            service::tryCollect, pause, pause, TimeUnit.MILLISECONDS);
    return service;
  }

  /**
   * Like {@link #open}, but it starts no thread: checkpoints are made in line, and the caller must
   * {@link #beat} and collect.
   */
  public static MetadataService openUnattended(
      KeyValueStore store, ObjectStore objects, InstantSource clock) {
    return new MetadataService(store, objects, clock, MoreExecutors.newDirectExecutorService());
  }

  private TransactionServices startEpoch() {
    Epoch epoch = Epoch.start(store, identity.incarnation());
    KeyValueStore fenced = epoch.store();
    Payloads payloads = new Payloads(objects, () -> epoch.id() + "-" + epoch.nextNumber());
    Checkpointer checkpointer = new Checkpointer(epoch, payloads, checkpoints);
    StorageLog log = new StorageLog(fenced, payloads, checkpointer);
    return new TransactionServices(
        epoch,
        clock,
        objects,
        payloads,
        new Snapshots(fenced, payloads, log, epoch.incarnation()),
        new Publisher(epoch, clock),
        checkpointer,
        new IdSequence(fenced, IdSequence.Counter.OID),
        new IdSequence(fenced, IdSequence.Counter.STORAGE),
        new IdSequence(fenced, IdSequence.Counter.FILE),
        new SequenceCounters(fenced),
        new LockManager(epoch, clock),
        new CommitTurns(),
        changedTables);
  }

  /**
   * Those of the present epoch. A fenced one is replaced here, with all that was cached under it.
   */
  private TransactionServices services() {
    if (services.epoch().isFenced()) {
      synchronized (this) {
        if (services.epoch().isFenced() && !heartbeats.isShutdown()) {
          services = startEpoch();
        }
      }
    }
    return services;
  }

  /** Sends a heartbeat, and fences the processes that have been silent for too long. */
  public void beat() {
    Epoch epoch = services().epoch();
    try {
      pulse.beat(epoch);
      services().locks().retryReleases();
    } catch (SqlError e) {
      if (!epoch.isFenced()) {
        throw e;
      }
      LOGGER.log(
          System.Logger.Level.INFO,
          "epoch " + epoch.id() + " was fenced; carrying on as " + epoch());
    }
  }

  private void tryBeat() {
    try {
      beat();
      beatsFail = false;
    } catch (RuntimeException e) {
      if (!beatsFail) {
        LOGGER.log(System.Logger.Level.WARNING, "could not send a heartbeat: " + e.getMessage());
      }
      beatsFail = true;
    }
  }

  private void tryCollect() {
    try {
      collector.collectIfDue(
          () -> {
            if (collections.isShutdown()) {
              throw SqlError.of(SqlState.ADMIN_SHUTDOWN, "the process is stopping");
            }
          });
    } catch (RuntimeException e) {
      if (!collections.isShutdown() && SqlError.from(e).state() != SqlState.OBJECT_IN_USE) {
        LOGGER.log(System.Logger.Level.WARNING, "could not collect garbage: " + e.getMessage());
      }
    }
  }

  public Collector collector() {
    return collector;
  }

  /** Adds a backup of the cluster to those in another object store. */
  public Backup.Result backUp(ObjectStore destination, Backup.Options options) {
    return Backup.run(services(), identity, destination, options);
  }

  private void createFirstDatabase() {
    try (Transaction transaction = begin()) {
      if (transaction.catalogVersion().equals(Version.ORIGIN)) {
        transaction.createDatabase(FIRST_DATABASE, CatalogObject.SUPERUSER);
        ClusterObject.createBuiltIns(transaction);
        transaction.commit();
      }
    } catch (SqlError e) {
      // Another process may be starting at the same moment.
      if (e.state() != SqlState.DUPLICATE_DATABASE) {
        throw e;
      }
    }
  }

  /** Starts a transaction, which holds back the collector until it is over. */
  public Transaction begin() {
    return new OverlayTransaction(services());
  }

  /**
   * The locks that any coordinator's transactions hold or wait for, in the order of their requests.
   */
  public List<TableLock> locks() {
    return services().locks().all();
  }

  /** The OIDs of the tables whose files this process has changed since the last call. */
  public List<Integer> takeChangedTables() {
    return List.copyOf(changedTables).stream().filter(changedTables::remove).toList();
  }

  /** Names the cluster and its incarnation, within which an object's key is never used twice. */
  public String clusterId() {
    return identity.name();
  }

  /** A number that no other process ever has. It changes if this process is fenced for silence. */
  public long epoch() {
    return services().epoch().id();
  }

  /** The epochs that are alive now, lowest first. One that has been dead is never alive again. */
  public List<Long> liveEpochs() {
    return store.run(Epochs::live);
  }

  @Override
  public void close() {
    // A pass may stop anywhere, so it is not waited for.
    collections.shutdown();
    checkpoints.close();
    heartbeats.close();
    services.epoch().end();
  }
}
