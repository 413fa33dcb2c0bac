package dev.gannet.metadata.transaction;

import dev.gannet.metadata.epoch.Epoch;
import dev.gannet.metadata.layout.IdSequence;
import dev.gannet.metadata.layout.Payloads;
import dev.gannet.metadata.lock.LockManager;
import dev.gannet.metadata.sequence.SequenceCounters;
import dev.gannet.metadata.snapshot.Checkpointer;
import dev.gannet.metadata.snapshot.Snapshots;
import dev.gannet.objectstore.ObjectStore;
import java.time.InstantSource;
import java.util.Set;

/**
 * What the transactions of one epoch share.
 *
 * @param epoch whose store all of these use; if it is fenced, they are replaced together
 * @param changedTables gets the OID of each table whose files a commit changes
 */
public record TransactionServices(
    Epoch epoch,
    InstantSource clock,
    ObjectStore objects,
    Payloads payloads,
    Snapshots snapshots,
    Publisher publisher,
    Checkpointer checkpointer,
    IdSequence oids,
    IdSequence storageIds,
    IdSequence fileIds,
    SequenceCounters sequences,
    LockManager locks,
    CommitTurns turns,
    Set<Integer> changedTables) {}
