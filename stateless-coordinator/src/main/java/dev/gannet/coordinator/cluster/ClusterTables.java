package dev.gannet.coordinator.cluster;

import com.google.common.base.Strings;
import dev.gannet.coordinator.session.Activity;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.TableLock;
import dev.gannet.metadata.cluster.Role;
import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.ResourceManager;
import dev.gannet.resources.membership.Node;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The system tables about nodes, warehouses, queries and sessions. */
public final class ClusterTables {
  private static final double NANOS_PER_MILLI = 1e6;
  private static final Activity.Wait LOCK = new Activity.Wait("Lock", "relation");

  /** A session as one role may see it. */
  private record Seen(SessionReport session, Optional<Integer> database, boolean inFull) {
    <T> Optional<T> guarded(Function<SessionReport, Optional<T>> part) {
      return inFull ? part.apply(session) : Optional.empty();
    }
  }

  private ClusterTables() {}

  public static List<SystemTable<?>> of(
      ResourceManager resources, Peers peers, Supplier<List<TableLock>> locks) {
    return List.of(
        nodes(resources),
        warehouses(resources),
        queries(peers),
        activity(peers, locks),
        QueueTables.definitions(),
        QueueTables.status(resources));
  }

  private static SystemTable<?> nodes(ResourceManager resources) {
    return SystemTable.of(13_200, SystemSchema.GANNET, "nodes", _ -> resources.membership().alive())
        .column("id", SqlType.TEXT, Node::id)
        .column("role", SqlType.TEXT, Node::role)
        .column("host", SqlType.TEXT, Node::host)
        .column("pid", SqlType.INT8, Node::pid)
        .column("warehouse", SqlType.TEXT, node -> Strings.emptyToNull(node.warehouse()))
        .column("state", SqlType.TEXT, Node::state)
        .column("manager", SqlType.BOOL, node -> node.id().equals(resources.manager()))
        .column("address", SqlType.TEXT, node -> Strings.emptyToNull(node.address()))
        .column("threads", SqlType.INT4, Node::threads)
        .column("memory_bytes", SqlType.INT8, Node::memoryBytes)
        .column("started", SqlType.TIMESTAMPTZ, Node::started);
  }

  private static SystemTable<?> warehouses(ResourceManager resources) {
    return SystemTable.of(
            13_201,
            SystemSchema.GANNET,
            "warehouses",
            session ->
                WarehouseStatus.of(
                    Warehouse.all(session.transaction().metadata()),
                    resources,
                    session.interrupts()::await))
        .column("name", SqlType.TEXT, row -> row.definition().name())
        .column("state", SqlType.TEXT, WarehouseStatus::state)
        .column("executors", SqlType.INT4, row -> row.definition().wanted())
        .column("ready_executors", SqlType.INT4, WarehouseStatus::readyExecutors)
        .column("draining_executors", SqlType.INT4, WarehouseStatus::drainingExecutors)
        .column("min_executors", SqlType.INT4, row -> row.definition().minExecutors())
        .column("max_executors", SqlType.INT4, row -> row.definition().maxExecutors())
        .column("auto_suspend", SqlType.INT4, row -> row.definition().autoSuspendSeconds())
        .column("auto_resume", SqlType.BOOL, row -> row.definition().autoResume())
        .column("running", SqlType.INT4, WarehouseStatus::running)
        .column("queued", SqlType.INT4, WarehouseStatus::queued);
  }

  private static SystemTable<?> queries(Peers peers) {
    return SystemTable.of(
            13_202, SystemSchema.GANNET, "queries", session -> peers.queries(session.role()))
        .column("id", SqlType.INT8, QueryReport::id)
        .column("coordinator", SqlType.TEXT, QueryReport::coordinator)
        .column("pid", SqlType.INT4, query -> query.session().processId())
        .column("role", SqlType.TEXT, query -> query.session().role())
        .column("database", SqlType.TEXT, query -> query.session().database())
        .column("warehouse", SqlType.TEXT, QueryReport::warehouse)
        .column("queue", SqlType.TEXT, QueryReport::queue)
        .column("state", SqlType.TEXT, QueryReport::state)
        .column("executors", SqlType.INT4, query -> query.executors().size())
        .column("reason", SqlType.TEXT, query -> Strings.emptyToNull(query.reason()))
        .column("placement", SqlType.TEXT, query -> String.join(", ", query.executors()))
        .column("started", SqlType.TIMESTAMPTZ, QueryReport::started)
        .column("queued_ms", SqlType.FLOAT8, query -> query.queued().toNanos() / NANOS_PER_MILLI)
        .column(
            "duration_ms", SqlType.FLOAT8, query -> query.duration().toNanos() / NANOS_PER_MILLI)
        .column(
            "sqlstate", SqlType.TEXT, query -> query.failure().map(QueryReport.Failure::sqlState))
        .column("error", SqlType.TEXT, query -> query.failure().map(QueryReport.Failure::message))
        .column("query", SqlType.TEXT, QueryReport::sql);
  }

  private static SystemTable<?> activity(Peers peers, Supplier<List<TableLock>> locks) {
    return SystemTable.of(
            13_203,
            SystemSchema.PG_CATALOG,
            "pg_stat_activity",
            session -> seenBy(session, peers, locks.get()))
        .column("datid", SqlType.OID, Seen::database)
        .column("datname", SqlType.NAME, row -> row.session().identity().database())
        .column("pid", SqlType.INT4, row -> row.session().identity().processId())
        .column("leader_pid", SqlType.INT4, _ -> null)
        .column("usesysid", SqlType.OID, row -> row.session().identity().roleOid())
        .column("usename", SqlType.NAME, row -> row.session().identity().role())
        .column("application_name", SqlType.TEXT, row -> row.session().moment().application())
        .column(
            "client_addr",
            SqlType.TEXT,
            row -> row.guarded(session -> session.client().map(Endpoint::host)))
        .column("client_hostname", SqlType.TEXT, _ -> null)
        .column(
            "client_port",
            SqlType.INT4,
            row -> row.guarded(session -> session.client().map(Endpoint::port)))
        .column(
            "backend_start",
            SqlType.TIMESTAMPTZ,
            row -> row.guarded(session -> Optional.of(session.started())))
        .column(
            "xact_start",
            SqlType.TIMESTAMPTZ,
            row -> row.guarded(session -> session.moment().transactionStart()))
        .column(
            "query_start",
            SqlType.TIMESTAMPTZ,
            row -> row.guarded(session -> session.moment().statementStart()))
        .column(
            "state_change",
            SqlType.TIMESTAMPTZ,
            row -> row.guarded(session -> Optional.of(session.moment().since())))
        .column(
            "wait_event_type",
            SqlType.TEXT,
            row -> row.guarded(ClusterTables::waitOf).map(Activity.Wait::type))
        .column(
            "wait_event",
            SqlType.TEXT,
            row -> row.guarded(ClusterTables::waitOf).map(Activity.Wait::event))
        .column(
            "state",
            SqlType.TEXT,
            row -> row.guarded(session -> Optional.of(session.moment().state().words())))
        .column("backend_xid", SqlType.INT8, _ -> null)
        .column("backend_xmin", SqlType.INT8, _ -> null)
        .column("query_id", SqlType.INT8, _ -> null)
        .column(
            "query",
            SqlType.TEXT,
            row -> row.inFull() ? row.session().moment().text() : "<insufficient privilege>")
        .column("backend_type", SqlType.TEXT, _ -> "client backend")
        .column("coordinator", SqlType.TEXT, row -> row.session().coordinator());
  }

  private static List<Seen> seenBy(Session viewer, Peers peers, List<TableLock> locks) {
    Set<Integer> blocked =
        locks.stream()
            .filter(lock -> !lock.granted())
            .map(TableLock::processId)
            .collect(Collectors.toSet());
    Role role = viewer.role();
    Catalog catalog = viewer.transaction().metadata();
    return peers.sessions().stream()
        .map(
            session ->
                blocked.contains(session.identity().processId())
                    ? session.waitingFor(LOCK)
                    : session)
        .map(
            session ->
                new Seen(
                    session,
                    catalog.database(session.identity().database()).map(Database::oid),
                    role.isSuperuser() || role.oid() == session.identity().roleOid()))
        .toList();
  }

  private static Optional<Activity.Wait> waitOf(SessionReport session) {
    return session.moment().state() == Activity.State.ACTIVE
        ? session.waitingFor()
        : Optional.of(new Activity.Wait("Client", "ClientRead"));
  }
}
