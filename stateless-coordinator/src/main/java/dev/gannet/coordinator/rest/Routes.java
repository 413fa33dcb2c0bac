package dev.gannet.coordinator.rest;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import dev.gannet.coordinator.access.Accounts;
import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.Role;
import dev.gannet.metadata.cluster.Warehouse;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.ServiceUnavailableResponse;
import io.javalin.http.UnauthorizedResponse;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Every route, and who may call it. */
final class Routes {
  private static final String API = "/api/v1";
  private static final String CALLER = "caller";
  private static final Pattern BEARER = Pattern.compile("(?i)bearer +(\\S+) *");

  private Routes() {}

  static void addTo(RoutesConfig routes, RestServices rest) {
    WarehouseRoutes warehouses = new WarehouseRoutes(rest);
    NodeRoutes nodes = new NodeRoutes(rest.services().resources());
    QueryRoutes queries = new QueryRoutes(rest.services().peers());
    Supplier<Metrics> metrics = Suppliers.memoize(() -> new Metrics(rest));

    routes.before("/api/*", context -> authenticate(context, rest.accounts()));
    routes.get(API + "/warehouses", warehouses::list);
    routes.post(API + "/warehouses", superuser(warehouses::create));
    routes.get(API + "/warehouses/{name}", warehouses::get);
    routes.patch(API + "/warehouses/{name}", superuser(warehouses::patch));
    routes.delete(API + "/warehouses/{name}", superuser(warehouses::delete));
    routes.post(
        API + "/warehouses/{name}/suspend",
        superuser(context -> warehouses.change(context, Warehouse::suspend)));
    routes.post(
        API + "/warehouses/{name}/resume",
        superuser(context -> warehouses.change(context, Warehouse::resume)));
    routes.get(API + "/coordinators", nodes::coordinators);
    routes.patch(API + "/coordinators", superuser(nodes::scaleCoordinators));
    routes.get(API + "/nodes", nodes::list);
    routes.get(API + "/queries", queries::list);
    routes.get(API + "/queries/{id}", queries::get);
    routes.delete(API + "/queries/{id}", queries::cancel);
    routes.post(API + "/sql", context -> SqlRoute.run(context, rest.services()));

    routes.get(
        "/openapi.json",
        context ->
            context
                .contentType(ContentType.JSON)
                .result(requireNonNull(Routes.class.getResourceAsStream("openapi.json"))));
    routes.get(
        "/metrics",
        context -> context.contentType(Metrics.CONTENT_TYPE).result(metrics.get().scrape()));
    routes.get("/healthz", context -> context.result("ok\n"));
    routes.get("/readyz", context -> checkReady(context, rest));

    routes.exception(HttpResponseException.class, Problem::send);
    routes.exception(Exception.class, Problem::send);
  }

  /** The role whose token came with the request. */
  static Role caller(Context context) {
    return requireNonNull(context.attribute(CALLER));
  }

  private static void authenticate(Context context, Accounts accounts) {
    Matcher bearer = BEARER.matcher(Strings.nullToEmpty(context.header(Header.AUTHORIZATION)));
    Optional<Role> role = bearer.matches() ? accounts.bearer(bearer.group(1)) : Optional.empty();
    if (role.isEmpty()) {
      context.header(Header.WWW_AUTHENTICATE, "Bearer realm=\"gannet\"");
      throw new UnauthorizedResponse(
          bearer.matches()
              ? "the token is not valid"
              : "this call needs the header \"Authorization: Bearer TOKEN\"");
    }
    context.attribute(CALLER, role.get());
  }

  private static Handler superuser(Handler handler) {
    return context -> {
      caller(context).requireSuperuser("change warehouses or coordinators");
      handler.handle(context);
    };
  }

  /** A suspended warehouse does not count against it: a query is what resumes one. */
  private static void checkReady(Context context, RestServices rest) {
    if (!rest.isServing().getAsBoolean()) {
      throw new ServiceUnavailableResponse("this coordinator is draining");
    }
    try (Transaction transaction = rest.transactions().get()) {
      var _ = transaction.catalogVersion();
    } catch (SqlError e) {
      throw new ServiceUnavailableResponse("the metadata store does not answer");
    }
    context.result("ok\n");
  }
}
