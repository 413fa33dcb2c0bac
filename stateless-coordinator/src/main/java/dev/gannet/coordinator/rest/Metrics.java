package dev.gannet.coordinator.rest;

import dev.gannet.coordinator.cluster.QueryLog;
import dev.gannet.coordinator.cluster.QueryReport;
import dev.gannet.coordinator.statement.Services;
import dev.gannet.metadata.cluster.Retries;
import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.ResourceManager;
import dev.gannet.resources.membership.Membership;
import dev.gannet.resources.membership.NodeRole;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** One coordinator's figures, in Prometheus's text format. */
final class Metrics {
  static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final RestServices rest;
  private final MultiGauge wanted =
      MultiGauge.builder("gannet.warehouse.executors")
          .description("Executors wanted")
          .register(registry);
  private final MultiGauge ready =
      MultiGauge.builder("gannet.warehouse.ready.executors")
          .description("Executors that take queries")
          .register(registry);

  Metrics(RestServices rest) {
    this.rest = rest;
    Services services = rest.services();
    ResourceManager resources = services.resources();
    QueryLog log = services.queries();
    gauge("gannet.sessions", "Open sessions", Tags.empty(), () -> services.sessions().all().size());
    gauge(
        "gannet.resource.manager",
        "1 if this coordinator holds the role",
        Tags.empty(),
        () -> resources.isManager() ? 1 : 0);
    for (NodeRole role : NodeRole.values()) {
      gauge(
          "gannet.nodes",
          "Live nodes",
          Tags.of("role", Json.word(role)),
          () -> resources.membership().alive(role).size());
    }
    for (QueryReport.State state : List.of(QueryReport.State.QUEUED, QueryReport.State.RUNNING)) {
      gauge(
          "gannet.queries.active",
          "Queries that have not ended",
          Tags.of("state", Json.word(state)),
          () -> log.count(state));
    }
    for (QueryReport.State state :
        List.of(QueryReport.State.FINISHED, QueryReport.State.FAILED, QueryReport.State.CANCELED)) {
      FunctionTimer.builder(
              "gannet.queries",
              log,
              own -> own.total(state).count(),
              own -> own.total(state).duration().toNanos(),
              TimeUnit.NANOSECONDS)
          .description("Queries that have ended")
          .tag("state", Json.word(state))
          .register(registry);
    }
    List.of(
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
  }

  private void gauge(String name, String description, Tags tags, Supplier<Number> value) {
    Gauge.builder(name, value).description(description).tags(tags).register(registry);
  }

  synchronized String scrape() {
    List<Warehouse> warehouses = Retries.commit(rest.transactions(), Warehouse::all);
    Membership membership = rest.services().resources().membership();
    show(wanted, warehouses, Warehouse::wanted);
    show(ready, warehouses, warehouse -> membership.pool(warehouse.name()).executors().size());
    return registry.scrape();
  }

  private static void show(
      MultiGauge gauge, List<Warehouse> warehouses, ToIntFunction<Warehouse> value) {
    gauge.register(
        warehouses.stream()
            .<MultiGauge.Row<?>>map(
                warehouse ->
                    MultiGauge.Row.of(
                        Tags.of("warehouse", warehouse.name()), value.applyAsInt(warehouse)))
            .toList(),
        true);
  }
}
