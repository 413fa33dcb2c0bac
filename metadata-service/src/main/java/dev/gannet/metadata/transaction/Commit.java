package dev.gannet.metadata.transaction;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.Backoff;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Timeline;
import dev.gannet.metadata.lock.HeldLocks;
import dev.gannet.metadata.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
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
  /** After so many lost races, a commit of unique keys makes the others wait for it. */
  private static final int RACES_BEFORE_LOCKING = 3;

  private final TransactionServices services;
  private final Changes changes;
  private final HeldLocks locks;
  private final int locksOfStatements;
  private final List<StorageWrites> writes;
  private final List<ReadCheck> readChecks;
  private final SavedPayloads payloads;

  /** The tables that get new unique keys. */
  private final SortedSet<Integer> keyed = new TreeSet<>();

  private boolean insisting;

  Commit(TransactionServices services, Changes changes, HeldLocks locks) {
    this.services = services;
    this.changes = changes;
    this.locks = locks;
    locksOfStatements = locks.count();
    writes = changes.writes();
    readChecks = changes.readChecks();
    payloads = new SavedPayloads(services.payloads(), writes.size() + changes.definitions());
    writes.stream().filter(StorageWrites::probes).forEach(storage -> keyed.add(storage.table()));
  }

  /** Commits, starting from the last snapshot that the transaction read in. */
  void run(Snapshot last) {
    if (writes.isEmpty() && !changes.definesAnything()) {
      return;
    }
    boolean published = tryFirst(last);
    Backoff backoff = new Backoff();
    for (int races = 1; !published; races++) {
      locks.waiter().checkInterrupts();
      if (!insisting && giveWay(races >= RACES_BEFORE_LOCKING && !keyed.isEmpty())) {
        backoff = new Backoff();
      } else if (races > 1) {
        backoff.pause(
            new RetryableFailure(
                RetryableFailure.Reason.CONFLICT, "other commits keep coming first"));
      }
      published = tryInTurn();
    }
  }

  private boolean tryFirst(Snapshot last) {
    if (writes.stream().anyMatch(StorageWrites::probesMuch)) {
      // What is left to probe during the turn is then only what comes meanwhile.
      validate(services.snapshots().take());
      return tryInTurn();
    } else if (changes.definesAnything()) {
      return tryInTurn();
    }
    Validated validated = validate(last);
    boolean wouldRace =
        validated.log().stream()
            .anyMatch(entry -> entry.writes().probes() && entry.keyHashes().isEmpty());
    return wouldRace ? tryInTurn() : tryPublish(validated);
  }

  private boolean tryInTurn() {
    SortedSet<Integer> turns = new TreeSet<>(keyed);
    if (changes.definesAnything()) {
      turns.add(CatalogObject.CLUSTER);
    }
    return services
        .turns()
        .during(turns, locks.waiter(), () -> tryPublish(validate(services.snapshots().take())));
  }

  /**
   * Queues behind the locks that the commit has met, and says whether there were any. Those who
   * wait for a commit lock do not take it themselves, or one lost race would start an endless
   * queue.
   */
  private boolean giveWay(boolean insist) {
    insisting = insist;
    locks.releaseAfter(locksOfStatements);
    List<Integer> changed =
        writes.stream()
            .filter(StorageWrites::changesRows)
            .map(StorageWrites::table)
            .sorted()
            .toList();
    boolean atCommitLock =
        insist || keyed.stream().anyMatch(table -> locks.isContended(table, LockMode.AFTER_COMMIT));
    // Whoever holds a commit lock must not have to wait for another kind.
    if (atCommitLock
        || changed.stream().anyMatch(table -> locks.isContended(table, LockMode.ROW_EXCLUSIVE))) {
      changed.forEach(table -> locks.acquire(table, LockMode.ROW_EXCLUSIVE, true));
    }
    if (atCommitLock) {
      keyed.forEach(
          table -> locks.acquire(table, insist ? LockMode.COMMIT : LockMode.AFTER_COMMIT, true));
    }
    return locks.count() > locksOfStatements;
  }

  /** The changes as they apply to a snapshot. */
  private record Validated(Version version, CatalogOverlay catalog, List<LogEntry> log) {}

  private Validated validate(Snapshot snapshot) {
    CatalogOverlay catalog = changes.foresee(snapshot);
    readChecks.forEach(check -> check.validate(snapshot));
    List<LogEntry> log = new ArrayList<>();
    for (StorageWrites storage : writes) {
      // A storage that is gone here was given up by a later edit.
      catalog
          .object(storage.table(), Table.class)
          .filter(table -> table.storages().contains(storage.storage()))
          .ifPresent(table -> log.add(storage.entry(snapshot, table)));
    }
    return new Validated(snapshot.version(), catalog, log);
  }

  private boolean tryPublish(Validated validated) {
    Map<Timeline, Tuple> values = validated.catalog().difference(payloads::definition);
    for (LogEntry entry : validated.log()) {
      long storage = entry.writes().storage();
      values.put(KeySpace.LOG.timeline(storage), payloads.change(storage, entry.actions()));
    }
    if (values.isEmpty()) {
      return true;
    }
    if (!services
        .publisher()
        .publish(
            values,
            transaction -> isCurrent(validated, transaction),
            transaction -> finish(validated, transaction))) {
      return false;
    }
    locks.released();
    for (LogEntry entry : validated.log()) {
      services.checkpointer().changed(entry.writes().storage(), entry.actions());
      services.changedTables().add(entry.writes().table());
    }
    return true;
  }

  private boolean isCurrent(Validated validated, KeyValueTransaction transaction) {
    return guards(validated).stream()
            .noneMatch(guard -> guard.changedAfter(transaction, validated.version()))
        && validated.log().stream()
            .allMatch(entry -> entry.isCurrent(transaction, validated.version(), locks));
  }

  /** The timelines that the validation of definitions and reads rests on. */
  private Set<Timeline> guards(Validated validated) {
    Set<Timeline> guards = new HashSet<>();
    readChecks.stream().flatMap(ReadCheck::guards).forEach(guards::add);
    CatalogOverlay catalog = validated.catalog();
    if (catalog.hasChanges()) {
      // DDL rests on names being free and on nothing depending on what it drops: on everything.
      guards.add(KeySpace.CATALOG_CHANGE.timeline());
      return guards;
    }
    for (LogEntry entry : validated.log()) {
      for (int oid = entry.writes().table();
          oid != CatalogObject.CLUSTER;
          oid = catalog.object(oid).orElseThrow().parent()) {
        guards.add(KeySpace.OBJECT.timeline(oid));
      }
    }
    return guards;
  }

  private void finish(Validated validated, KeyValueTransaction transaction) {
    for (LogEntry entry : validated.log()) {
      entry
          .marks()
          .forEach(
              mark ->
                  mark.set(transaction, entry.writes().storage(), services.epoch().incarnation()));
    }
    locks.releaseWith(transaction);
  }
}
