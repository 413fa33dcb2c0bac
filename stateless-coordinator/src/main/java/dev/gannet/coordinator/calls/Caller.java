package dev.gannet.coordinator.calls;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.cluster.Peers;
import dev.gannet.coordinator.session.Session;
import dev.gannet.metadata.TableLock;
import dev.gannet.metadata.sequence.SequenceCounters;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a function may use. It runs beside its session's own thread, though never beside another of
 * the session's functions, so it must not touch the session's transaction.
 *
 * @param namespace over the catalog as the session's latest such query saw it
 */
public record Caller(
    Session session,
    Namespace namespace,
    SequenceCounters counters,
    Peers peers,
    Supplier<List<TableLock>> locks,
    boolean readOnly) {}
