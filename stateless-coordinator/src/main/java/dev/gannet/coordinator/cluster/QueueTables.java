package dev.gannet.coordinator.cluster;

import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.cluster.ResourceQueue;
import dev.gannet.resources.ResourceManager;
import dev.gannet.resources.admission.Capacity;
import dev.gannet.resources.admission.QueueLimits;
import dev.gannet.resources.admission.QueueLoad;
import java.util.List;
import java.util.function.ToIntFunction;

/** HAWQ's system tables about resource queues. */
final class QueueTables {
  private record Definition(ResourceQueue queue, boolean isBranch) {}

  /** A queue, with those below it, in the session's warehouse. */
  private record Status(QueueLimits limits, Capacity capacity, List<QueueLoad> loads) {
    int sum(ToIntFunction<QueueLoad> part) {
      return loads.stream().mapToInt(part).sum();
    }

    long segmentMegabytes() {
      return limits.segmentBytes() >> 20;
    }

    double segmentCores() {
      return capacity.executors() == 0
          ? 0
          : (double) capacity.threads() * limits.segmentBytes() / capacity.memoryBytes();
    }

    int segments(double fraction) {
      return capacity.executors() == 0 ? 0 : limits.segments(fraction, capacity);
    }
  }

  private QueueTables() {}

  static SystemTable<?> definitions() {
    return SystemTable.of(6026, SystemSchema.PG_CATALOG, "pg_resqueue", QueueTables::definitions)
        .column("oid", SqlType.OID, row -> row.queue().oid())
        .column("rsqname", SqlType.NAME, row -> row.queue().name())
        .column("parentoid", SqlType.OID, row -> row.queue().parentQueue())
        .column("activestats", SqlType.INT4, row -> row.queue().activeStatements())
        .column("memorylimit", SqlType.TEXT, row -> row.queue().percent() + "%")
        .column("corelimit", SqlType.TEXT, row -> row.queue().percent() + "%")
        .column("resovercommit", SqlType.FLOAT4, row -> (float) row.queue().overcommit())
        .column("allocpolicy", SqlType.TEXT, _ -> "even")
        .column("vsegresourcequota", SqlType.TEXT, row -> quota(row.queue().segmentMegabytes()))
        .column("nvsegupperlimit", SqlType.INT4, row -> row.queue().upper().count())
        .column("nvseglowerlimit", SqlType.INT4, row -> row.queue().lower().count())
        .column(
            "nvsegupperlimitperseg",
            SqlType.FLOAT4,
            row -> (float) row.queue().upper().perExecutor())
        .column(
            "nvseglowerlimitperseg",
            SqlType.FLOAT4,
            row -> (float) row.queue().lower().perExecutor())
        .column("status", SqlType.TEXT, row -> row.isBranch() ? "branch" : null);
  }

  private static List<Definition> definitions(Session session) {
    Catalog catalog = session.transaction().metadata();
    return ResourceQueue.all(catalog).stream()
        .map(queue -> new Definition(queue, !queue.subqueues(catalog).isEmpty()))
        .toList();
  }

  private static String quota(int megabytes) {
    return megabytes < 1024 ? "mem:" + megabytes + "mb" : "mem:" + megabytes / 1024 + "gb";
  }

  static SystemTable<?> status(ResourceManager resources) {
    return SystemTable.of(
            13_204,
            SystemSchema.PG_CATALOG,
            "pg_resqueue_status",
            session -> status(session, resources))
        .column("rsqname", SqlType.NAME, row -> row.limits().name())
        .column("segmem", SqlType.INT8, Status::segmentMegabytes)
        .column("segcore", SqlType.FLOAT8, Status::segmentCores)
        .column("segsize", SqlType.INT4, row -> row.segments(row.limits().share()))
        .column("segsizemax", SqlType.INT4, row -> row.segments(row.limits().ceiling()))
        .column(
            "inusemem", SqlType.INT8, row -> row.sum(QueueLoad::segments) * row.segmentMegabytes())
        .column(
            "inusecore", SqlType.FLOAT8, row -> row.sum(QueueLoad::segments) * row.segmentCores())
        .column("rsqholders", SqlType.INT4, row -> row.sum(QueueLoad::running))
        .column("rsqwaiters", SqlType.INT4, row -> row.sum(QueueLoad::waiting))
        .column("paused", SqlType.TEXT, row -> row.capacity().executors() == 0 ? "R" : "F");
  }

  private static List<Status> status(Session session, ResourceManager resources) {
    Catalog catalog = session.transaction().metadata();
    String warehouse = session.settings().warehouse();
    Capacity capacity = resources.membership().pool(warehouse).capacity();
    List<QueueLoad> loads =
        resources.loads(session.interrupts()::await).stream()
            .filter(load -> load.warehouse().equals(warehouse))
            .toList();
    return ResourceQueue.all(catalog).stream()
        .map(
            queue ->
                new Status(
                    QueueLimits.of(queue, catalog),
                    capacity,
                    loads.stream().filter(load -> isWithin(load.queue(), queue, catalog)).toList()))
        .toList();
  }

  private static boolean isWithin(int oid, ResourceQueue ancestor, Catalog catalog) {
    return oid == ancestor.oid()
        || catalog
            .object(oid, ResourceQueue.class)
            .filter(queue -> isWithin(queue.parentQueue(), ancestor, catalog))
            .isPresent();
  }
}
