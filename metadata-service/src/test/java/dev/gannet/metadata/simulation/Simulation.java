package dev.gannet.metadata.simulation;

import com.google.common.collect.Sets;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.MetadataService;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.backup.Archive;
import dev.gannet.metadata.backup.BackupIndex;
import dev.gannet.metadata.backup.Restore;
import dev.gannet.metadata.epoch.Pulse;
import dev.gannet.metadata.history.Retention;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.objectstore.ObjectStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run: a new cluster, coordinators at work, and then an audit without faults. */
final class Simulation {
  private static final int COORDINATORS = 3;

  private final long seed;
  private final World world;

  Simulation(long seed, Bug bug) {
    this.seed = seed;
    world = new World(seed, bug);
  }

  /** With random faults, whose rate differs from seed to seed. */
  Simulation withFaults(int steps) {
    return run(steps, () -> world.setFaultRate(world.pick(List.of(0.3, 1.0, 1.0, 3.0))));
  }

  /** With no fault but one crash, at a call that is counted from 0. */
  Simulation withCrashAt(long call, boolean onlyAtWrites, int steps) {
    return run(steps, () -> world.crashAt(call, onlyAtWrites));
  }

  SortedMap<String, Long> counts() {
    return world.counts;
  }

  Optional<AssertionError> violation() {
    return world.violation();
  }

  /** All the commits, which two runs have in common only if they were the same. */
  List<Model.Commit> trace() {
    return world.model.commits();
  }

  Simulation requireAgreement() {
    violation()
        .ifPresent(
            violation -> {
              throw new AssertionError("seed " + seed + ": " + violation.getMessage(), violation);
            });
    return this;
  }

  private Simulation run(int steps, Runnable arm) {
    try {
      setUp();
      arm.run();
      world.scheduler.run(
          Stream.<Runnable>generate(() -> new Workload(world, steps)).limit(COORDINATORS).toList());
      world.setFaultRate(0);
      world.crashAt(-1, false);
      if (violation().isEmpty()) {
        audit();
      }
    } catch (RuntimeException | AssertionError e) {
      world.fail("the audit failed: " + e, e);
    }
    return this;
  }

  private void setUp() {
    Node node = new Node(world);
    commit(
        node,
        client -> {
          Database first =
              client.transaction.database(MetadataService.FIRST_DATABASE).orElseThrow();
          client.transaction.replace(
              first,
              Copies.with(
                  first, "settings", Map.of(Retention.NAME, Retention.format(Model.RETENTION))));
          client.did(state -> state.createDatabase(first.oid(), first.name(), Map.of()));
        });
    commit(node, client -> new TableOperations(client).create());
    node.service().close();
  }

  private static void commit(Node node, Consumer<Client> work) {
    Client client = new Client(node);
    node.client = client;
    client.snapshot();
    work.accept(client);
    client.commit();
    node.client = null;
  }

  /**
   * The coordinators are gone without a word. What they committed must be there, and all else must
   * go.
   */
  private void audit() {
    world.open.clear();
    Node node = new Node(world);
    node.service();
    collect(node);
    checkContents(node);
    node.idle(2 * (int) Pulse.LEASE.toSeconds() + 5);
    collect(node);
    checkContents(new Node(world));
    world.checkEqual(
        objects("data/"),
        world
            .model
            .latest()
            .files()
            .filter(file -> !RowFiles.isInline(file))
            .collect(Collectors.toCollection(TreeSet::new)),
        "the set of files after retention");
    checkBackups();
    checkNothingIsLeft(node);
  }

  private void collect(Node node) {
    try {
      node.service().collector().expire(Workload::giveUpIfWaiting);
      node.service().collector().reclaim(Workload::giveUpIfWaiting);
    } catch (SqlError e) {
      world.checkEqual(e.state(), SqlState.OBJECT_IN_USE, "the collector's error");
    }
  }

  private void checkContents(Node node) {
    Client client = new Client(node);
    State expected = client.view();
    world.checkEqual(client.files.read(client.transaction), expected, "the cluster at the end");
    client.close();
  }

  private Set<String> objects(String prefix) {
    return new TreeSet<>(
        world.objects.objects.subMap(prefix, prefix + Character.MAX_VALUE).keySet());
  }

  /** Each backup restores the state at its version, into stores that can then be collected. */
  private void checkBackups() {
    FaultyObjects place = new Node(world).archive;
    if (world.archive.objects.isEmpty()) {
      return;
    }
    Archive archive = Archive.open(place);
    for (long number : archive.numbers()) {
      BackupIndex index = archive.index(number);
      MemoryStore store = new MemoryStore(world.scheduler);
      ObjectStore objects =
          new FaultyObjects(new Node(world), new FaultyObjects.Bucket((_, _) -> {}));
      Restore.run(archive, index, store, objects, Runnable::run);
      try (MetadataService restored =
          MetadataService.openUnattended(store, objects, world.scheduler)) {
        restored.collector().collect(() -> {});
        try (Transaction transaction = restored.begin()) {
          world.checkEqual(
              new RowFiles(objects).read(transaction),
              world.model.at(index.version().commit()),
              "a restored backup");
        }
      }
      world.count("restored backup");
    }
  }

  private void checkNothingIsLeft(Node node) {
    commit(
        node, client -> client.view().tables().keySet().forEach(new TableOperations(client)::drop));
    node.idle((int) Model.RETENTION.toSeconds() + 1);
    collect(node);
    world.checkEqual(
        Sets.union(objects("data/"), objects("manifests/")),
        Set.of(),
        "the set of objects without tables");
    world.checkEqual(
        world.objects.uploads.stream().filter(key -> !key.startsWith("epochs/")).toList(),
        List.of(),
        "the list of uploads");
    for (KeySpace space :
        List.of(
            KeySpace.LOG,
            KeySpace.CHECKPOINT,
            KeySpace.LOG_START,
            KeySpace.LAST_DELETE,
            KeySpace.LAST_COMPACTION,
            KeySpace.LAST_KEY)) {
      world.checkEqual(world.store.count(space.range()), 0, "the count of keys in " + space);
    }
    for (KeySpace space :
        List.of(KeySpace.COMMIT_TIME, KeySpace.CATALOG_CHANGE, KeySpace.HORIZON, KeySpace.EPOCH)) {
      world.checkEqual(world.store.count(space.range()), 1, "the count of keys in " + space);
    }
    try (Transaction transaction = node.service().begin()) {
      int objects =
          transaction.children(CatalogObject.CLUSTER).size()
              + world.model.latest().databases().size();
      world.checkEqual(
          List.of(
              world.store.count(KeySpace.OBJECT.range()), world.store.count(KeySpace.NAME.range())),
          List.of(objects, objects),
          "the count of definitions and names");
    }
  }
}
