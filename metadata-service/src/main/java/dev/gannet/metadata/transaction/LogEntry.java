package dev.gannet.metadata.transaction;

import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.layout.Action;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.StorageMark;
import dev.gannet.metadata.lock.HeldLocks;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What a commit will add to one storage's log, as validated against some snapshot.
 *
 * @param keyHashes of its new unique keys, if it has only a few
 */
record LogEntry(StorageWrites writes, List<Action> actions, Set<Integer> keyHashes) {
  /** Whether it is still valid, and waits for no lock. If so, the transaction depends on that. */
  boolean isCurrent(KeyValueTransaction transaction, Version validated, HeldLocks locks) {
    long storage = writes.storage();
    List<StorageMark> rivals = new ArrayList<>(marks());
    if (writes.deletes()) {
      rivals.add(StorageMark.COMPACTION);
    }
    if (!keyHashes.isEmpty()) {
      rivals.add(StorageMark.ANY_KEY);
    } else if (writes.probes()
        && KeySpace.LOG.timeline(storage).changedAfter(transaction, validated)) {
      return false;
    }
    return rivals.stream().noneMatch(mark -> mark.isAfter(transaction, storage, validated))
        && !(writes.changesRows()
            && locks.mustGiveWay(transaction, writes.table(), LockMode.ROW_EXCLUSIVE))
        && !(writes.probes()
            && locks.mustGiveWay(transaction, writes.table(), LockMode.AFTER_COMMIT));
  }

  /** Those that it sets. It clashes with any other commit that sets one of them. */
  List<StorageMark> marks() {
    List<StorageMark> marks = new ArrayList<>();
    if (writes.deletes()) {
      marks.add(StorageMark.DELETE);
    }
    if (writes.compacts()) {
      marks.add(StorageMark.COMPACTION);
    }
    if (writes.probes() && keyHashes.isEmpty()) {
      marks.add(StorageMark.ANY_KEY);
    }
    keyHashes.forEach(hash -> marks.add(StorageMark.key(hash)));
    return marks;
  }
}
