package dev.gannet.metadata.transaction;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.Backoff;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import dev.gannet.metadata.layout.Action;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.StorageMark;
import dev.gannet.metadata.layout.Timeline;
import dev.gannet.metadata.lock.HeldLocks;
import dev.gannet.metadata.snapshot.Snapshot;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Publishes one transaction's changes. It validates them against a snapshot, and publishes them
 * only if nothing that the validation read has changed since; otherwise it starts over. Turns and
 * locks here serve progress and PostgreSQL's waits, never safety.
 */
final class Commit {
  /** After so many lost races with other processes, a commit makes them wait for it. */
  private static final int RACES_BEFORE_LOCKING = 2;

  private final TransactionServices services;
  private final Changes changes;
  private final HeldLocks locks;
  private final List<StorageWrites> writes;
  private final List<ReadCheck> readChecks;
  private final SavedPayloads payloads;

  /** The tables whose commits would otherwise race each other. */
  private final SortedSet<Integer> contested = new TreeSet<>();

  Commit(TransactionServices services, Changes changes, HeldLocks locks) {
    this.services = services;
    this.changes = changes;
    this.locks = locks;
    writes = changes.writes();
    readChecks = changes.readChecks();
    payloads = new SavedPayloads(services.payloads(), writes.size() + changes.definitions());
    writes.stream()
        .filter(StorageWrites::probes)
        .forEach(storage -> contested.add(storage.table()));
  }

  /** Commits, starting from the last snapshot that the transaction read in. */
  void run(Snapshot last) {
    if (writes.isEmpty() && !changes.definesAnything()) {
      return;
    }
    SortedSet<Integer> turns = new TreeSet<>(contested);
    if (changes.definesAnything()) {
      turns.add(CatalogObject.CLUSTER);
    }
    if (writes.stream().anyMatch(StorageWrites::probesMuch)) {
      validate(services.snapshots().take());
    }
    boolean published = turns.isEmpty() ? tryPublish(last) : tryInTurn(turns);
    Backoff backoff = new Backoff();
    for (int races = 1; !published; races++) {
      locks.waiter().checkInterrupts();
      if (giveWay(races >= RACES_BEFORE_LOCKING)) {
        backoff = new Backoff();
      } else if (races > 1) {
        backoff.pause(
            new RetryableFailure(
                RetryableFailure.Reason.CONFLICT, "other commits keep coming first"));
      }
      published = tryInTurn(turns);
    }
  }

  private boolean tryInTurn(SortedSet<Integer> turns) {
    return services
        .turns()
        .during(turns, locks.waiter(), () -> tryPublish(services.snapshots().take()));
  }

  /** Queues behind the locks that the commit has met, and says whether there were any. */
  private boolean giveWay(boolean insist) {
    int before = locks.count();
    for (StorageWrites storage : writes) {
      if (storage.changesRows()) {
        locks.acquireIfContended(storage.table(), LockMode.ROW_EXCLUSIVE);
      }
    }
    if (insist || contested.stream().anyMatch(table -> locks.isContended(table, LockMode.COMMIT))) {
      // Whoever holds a commit lock must not have to wait for another kind.
      contested.forEach(table -> locks.acquire(table, LockMode.ROW_EXCLUSIVE, true));
      contested.forEach(table -> locks.acquire(table, LockMode.COMMIT, true));
    }
    return locks.count() > before;
  }

  /** The changes as they apply to a snapshot. */
  private record Validated(CatalogOverlay catalog, Map<StorageWrites, List<Action>> log) {}

  private Validated validate(Snapshot snapshot) {
    CatalogOverlay catalog = changes.foresee(snapshot);
    readChecks.forEach(check -> check.validate(snapshot));
    Map<StorageWrites, List<Action>> log = new LinkedHashMap<>();
    for (StorageWrites storage : writes) {
      // A storage that is gone here was given up by a later edit.
      catalog
          .object(storage.table(), Table.class)
          .filter(table -> table.storages().contains(storage.storage()))
          .ifPresent(table -> log.put(storage, storage.actions(snapshot, table)));
    }
    return new Validated(catalog, log);
  }

  private boolean tryPublish(Snapshot snapshot) {
    Validated validated = validate(snapshot);
    Map<Timeline, Tuple> values = validated.catalog().difference(payloads::definition);
    validated
        .log()
        .forEach(
            (storage, actions) ->
                values.put(
                    KeySpace.LOG.timeline(storage.storage()),
                    payloads.change(storage.storage(), actions)));
    if (values.isEmpty()) {
      return true;
    }
    Set<Timeline> guards = guards(validated);
    Set<StorageWrites> written = validated.log().keySet();
    if (!services
        .publisher()
        .publish(
            values,
            transaction ->
                guards.stream()
                        .noneMatch(guard -> guard.changedAfter(transaction, snapshot.version()))
                    && written.stream()
                        .allMatch(storage -> isCurrent(transaction, storage, snapshot.version())),
            transaction -> {
              written.forEach(storage -> mark(transaction, storage));
              locks.releaseWith(transaction);
            })) {
      return false;
    }
    locks.released();
    validated
        .log()
        .forEach(
            (storage, actions) -> {
              services.checkpointer().changed(storage.storage(), actions);
              services.changedTables().add(storage.table());
            });
    return true;
  }

  /** The timelines that the validation read. */
  private Set<Timeline> guards(Validated validated) {
    Set<Timeline> guards = new HashSet<>();
    readChecks.stream().flatMap(ReadCheck::guards).forEach(guards::add);
    CatalogOverlay catalog = validated.catalog();
    if (catalog.hasChanges()) {
      // DDL rests on names being free and on nothing depending on what it drops: on everything.
      guards.add(KeySpace.CATALOG_CHANGE.timeline());
    }
    for (StorageWrites storage : validated.log().keySet()) {
      for (int oid = storage.table();
          oid != CatalogObject.CLUSTER && !catalog.hasChanges();
          oid = catalog.object(oid).orElseThrow().parent()) {
        guards.add(KeySpace.OBJECT.timeline(oid));
      }
      if (storage.probes()) {
        guards.add(KeySpace.LOG.timeline(storage.storage()));
      }
    }
    return guards;
  }

  private boolean isCurrent(
      KeyValueTransaction transaction, StorageWrites storage, Version validated) {
    if ((storage.compacts() || storage.deletes())
        && StorageMark.COMPACTION.isAfter(transaction, storage.storage(), validated)) {
      return false;
    }
    return storage.compacts()
        || (!(storage.deletes()
                && StorageMark.DELETE.isAfter(transaction, storage.storage(), validated))
            && !locks.mustGiveWay(transaction, storage.table(), LockMode.ROW_EXCLUSIVE)
            && !(storage.probes()
                && locks.mustGiveWay(transaction, storage.table(), LockMode.COMMIT)));
  }

  private void mark(KeyValueTransaction transaction, StorageWrites storage) {
    int incarnation = services.epoch().incarnation();
    if (storage.deletes()) {
      StorageMark.DELETE.set(transaction, storage.storage(), incarnation);
    }
    if (storage.compacts()) {
      StorageMark.COMPACTION.set(transaction, storage.storage(), incarnation);
    }
  }
}
