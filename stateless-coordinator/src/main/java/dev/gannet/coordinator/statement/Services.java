package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.calls.CallServer;
import dev.gannet.coordinator.cluster.Peers;
import dev.gannet.coordinator.cluster.QueryLog;
import dev.gannet.coordinator.compaction.Compactor;
import dev.gannet.coordinator.dispatch.Dispatcher;
import dev.gannet.coordinator.session.Sessions;
import dev.gannet.coordinator.system.SystemTables;
import dev.gannet.metadata.TableLock;
import dev.gannet.metadata.collect.Collector;
import dev.gannet.resources.ResourceManager;
import java.util.List;
import java.util.function.Supplier;

/** What the statements of all sessions share. */
public record Services(
    Sessions sessions,
    PlanCache plans,
    Dispatcher dispatcher,
    Compactor compactor,
    Collector collector,
    ResourceManager resources,
    SystemTables systemTables,
    CallServer calls,
    Peers peers,
    Supplier<List<TableLock>> locks,
    QueryLog queries) {}
