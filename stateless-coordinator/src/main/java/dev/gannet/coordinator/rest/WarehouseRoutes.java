package dev.gannet.coordinator.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gannet.coordinator.cluster.WarehouseStatus;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.Retries;
import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.ResourceManager;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The routes under {@code /warehouses}. */
final class WarehouseRoutes {
  /** A warehouse as clients see it. */
  record Body(
      String name,
      String state,
      int executors,
      int readyExecutors,
      int drainingExecutors,
      int minExecutors,
      int maxExecutors,
      int autoSuspendSeconds,
      boolean autoResume,
      int runningQueries,
      int queuedQueries) {
    static Body of(WarehouseStatus status) {
      Warehouse warehouse = status.definition();
      return new Body(
          warehouse.name(),
          Json.word(status.state()),
          warehouse.wanted(),
          status.readyExecutors(),
          status.drainingExecutors(),
          warehouse.minExecutors(),
          warehouse.maxExecutors(),
          warehouse.autoSuspendSeconds(),
          warehouse.autoResume(),
          status.running(),
          status.queued());
    }
  }

  private final ResourceManager resources;
  private final Supplier<Transaction> transactions;

  WarehouseRoutes(RestServices rest) {
    resources = rest.services().resources();
    transactions = rest.transactions();
  }

  void list(Context context) {
    Json.send(context, bodies(Retries.commit(transactions, Warehouse::all)));
  }

  void get(Context context) {
    send(context, Retries.commit(transactions, catalog -> named(context, catalog)));
  }

  void create(Context context) throws IOException {
    ObjectNode body = Json.body(context);
    String name =
        Json.required(
            Optional.ofNullable(body.remove("name")).map(JsonNode::textValue).orElse(null), "name");
    Warehouse.Change change = Json.as(body, Warehouse.Change.class);
    Warehouse.requireValidName(name);
    Warehouse created;
    try {
      created =
          Retries.commit(
              transactions,
              catalog -> catalog.create(Warehouse.of(catalog.newOid(), name).changed(change)));
    } catch (SqlError e) {
      throw e.state() == SqlState.DUPLICATE_OBJECT ? new ConflictResponse(e.getMessage()) : e;
    }
    resources.warehousesChanged();
    send(
        context.status(HttpStatus.CREATED).header(Header.LOCATION, "/api/v1/warehouses/" + name),
        created);
  }

  void patch(Context context) throws IOException {
    Warehouse.Change change = Json.as(Json.body(context), Warehouse.Change.class);
    change(context, warehouse -> warehouse.changed(change));
  }

  void change(Context context, UnaryOperator<Warehouse> change) {
    Warehouse changed =
        Retries.commit(
            transactions,
            catalog -> {
              Warehouse old = named(context, catalog);
              return catalog.replace(old, change.apply(old));
            });
    resources.warehousesChanged();
    send(context, changed);
  }

  void delete(Context context) {
    Retries.commit(
        transactions,
        catalog -> {
          Warehouse warehouse = named(context, catalog);
          warehouse.dropFrom(catalog);
          return warehouse;
        });
    resources.warehousesChanged();
    context.status(HttpStatus.NO_CONTENT);
  }

  private static Warehouse named(Context context, Catalog catalog) {
    String name = context.pathParam("name");
    return Warehouse.all(catalog).stream()
        .filter(warehouse -> warehouse.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new NotFoundResponse(NameSpace.WAREHOUSE.undefined(name).getMessage()));
  }

  private void send(Context context, Warehouse warehouse) {
    Json.send(context, bodies(List.of(warehouse)).getFirst());
  }

  private List<Body> bodies(List<Warehouse> warehouses) {
    return WarehouseStatus.of(warehouses, resources, CompletableFuture::join).stream()
        .map(Body::of)
        .toList();
  }
}
