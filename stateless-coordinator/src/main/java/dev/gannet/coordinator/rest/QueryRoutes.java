package dev.gannet.coordinator.rest;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.primitives.Longs;
import dev.gannet.coordinator.cluster.Peers;
import dev.gannet.coordinator.cluster.QueryReport;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes under {@code /queries}. */
final class QueryRoutes {
  private static final double NANOS_PER_MILLI = 1e6;

  /** A query as clients see it. */
  record Body(
      long id,
      String state,
      String sql,
      String coordinator,
      int pid,
      String role,
      String database,
      String warehouse,
      @Nullable String queue,
      int executors,
      String reason,
      List<String> placement,
      String started,
      double queuedMillis,
      double durationMillis,
      @Nullable String sqlstate,
      @Nullable String error,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> profile) {
    static Body of(QueryReport query) {
      return new Body(
          query.id(),
          Json.word(query.state()),
          query.sql(),
          query.coordinator(),
          query.session().processId(),
          query.session().role(),
          query.session().database(),
          query.warehouse(),
          query.queue().orElse(null),
          query.executors().size(),
          query.reason(),
          query.executors(),
          query.started().toString(),
          query.queued().toNanos() / NANOS_PER_MILLI,
          query.duration().toNanos() / NANOS_PER_MILLI,
          query.failure().map(QueryReport.Failure::sqlState).orElse(null),
          query.failure().map(QueryReport.Failure::message).orElse(null),
          query.profile());
    }
  }

  private final Peers peers;

  QueryRoutes(Peers peers) {
    this.peers = peers;
  }

  void list(Context context) {
    String state = context.queryParam("state");
    if (state != null
        && Stream.of(QueryReport.State.values()).map(Json::word).noneMatch(state::equals)) {
      throw new BadRequestResponse("\"%s\" is not a query's state".formatted(state));
    }
    Json.send(
        context,
        peers.queries(Routes.caller(context)).stream()
            .map(Body::of)
            .filter(query -> state == null || query.state().equals(state))
            .toList());
  }

  void get(Context context) {
    Json.send(context, Body.of(find(context)));
  }

  void cancel(Context context) {
    peers.cancel(find(context));
    context.status(HttpStatus.NO_CONTENT);
  }

  private QueryReport find(Context context) {
    String id = context.pathParam("id");
    return Optional.ofNullable(Longs.tryParse(id))
        .flatMap(number -> peers.query(number, Routes.caller(context)))
        .orElseThrow(() -> new NotFoundResponse("query \"%s\" does not exist".formatted(id)));
  }
}
