package dev.gannet.coordinator.rest;

import com.google.common.base.Strings;
import dev.gannet.resources.ResourceManager;
import dev.gannet.resources.membership.Node;
import dev.gannet.resources.membership.NodeRole;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The routes {@code /nodes} and {@code /coordinators}. */
final class NodeRoutes {
  /** A node as clients see it. */
  record Body(
      String id,
      String role,
      String host,
      long pid,
      @Nullable String warehouse,
      String state,
      boolean manager,
      @Nullable String address) {}

  /** The coordinators: how many are wanted, and those that there are. */
  record Coordinators(int count, int readyCount, List<Body> coordinators) {}

  /** A request to scale them. */
  record Scaling(@Nullable Integer count) {}

  private final ResourceManager resources;

  NodeRoutes(ResourceManager resources) {
    this.resources = resources;
  }

  void list(Context context) {
    Json.send(context, resources.membership().alive().stream().map(this::body).toList());
  }

  void coordinators(Context context) {
    List<Node> nodes =
        resources.membership().alive().stream()
            .filter(node -> node.role() == NodeRole.COORDINATOR)
            .toList();
    int ready = (int) nodes.stream().filter(node -> node.state() == Node.State.READY).count();
    Json.send(
        context,
        new Coordinators(
            resources.wantedCoordinators(), ready, nodes.stream().map(this::body).toList()));
  }

  void scaleCoordinators(Context context) throws IOException {
    resources.wantCoordinators(
        Json.required(Json.as(Json.body(context), Scaling.class).count(), "count"));
    coordinators(context);
  }

  private Body body(Node node) {
    return new Body(
        node.id().name(),
        Json.word(node.role()),
        node.host(),
        node.pid(),
        Strings.emptyToNull(node.warehouse()),
        Json.word(node.state()),
        node.id().equals(resources.manager()),
        Strings.emptyToNull(node.address()));
  }
}
