package dev.gannet.coordinator.cluster;

import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.AdminStatement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.ResourceQueue;
import dev.gannet.resources.ResourceManager;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Carries out HAWQ's CREATE, ALTER and DROP RESOURCE QUEUE. */
public final class QueueStatements {
  private static final int DEFAULT_ACTIVE_STATEMENTS = 20;
  private static final List<String> REQUIRED =
      List.of("parent", "memory_limit_cluster", "core_limit_cluster");
  private static final Pattern PERCENT = Pattern.compile("(\\d{1,9})%");
  private static final Pattern QUOTA = Pattern.compile("(?i)mem:(\\d{1,6})(mb|gb)");

  private final Session session;
  private final ResourceManager resources;

  public QueueStatements(Session session, ResourceManager resources) {
    this.session = session;
    this.resources = resources;
  }

  public void create(AdminStatement.CreateQueue create) {
    session.role().requireSuperuser("create resource queues");
    if (create.name().equals("none")) {
      throw SqlError.of(SqlState.RESERVED_NAME, "resource queue name \"none\" is reserved");
    }
    for (String option : REQUIRED) {
      if (!create.options().containsKey(option)) {
        throw SqlError.of(
            SqlState.INVALID_PARAMETER_VALUE,
            "a resource queue needs the option %s",
            option.toUpperCase(Locale.ROOT));
      }
    }
    PropertyList properties = new PropertyList(create.options());
    ResourceQueue parent = ResourceQueue.named(catalog(), properties.text("parent").orElseThrow());
    catalog()
        .create(
            changed(
                ResourceQueue.of(
                    catalog().newOid(), create.name(), parent.oid(), 0, DEFAULT_ACTIVE_STATEMENTS),
                properties));
  }

  public void alter(AdminStatement.AlterQueue alter) {
    session.role().requireSuperuser("alter resource queues");
    ResourceQueue queue = ResourceQueue.named(catalog(), alter.name());
    if (queue.oid() == ResourceQueue.ROOT.oid() || alter.options().containsKey("parent")) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "cannot alter %s",
          queue.parentQueue() == 0
              ? "resource queue \"pg_root\""
              : "the parent of a resource queue");
    }
    ResourceQueue changed = changed(queue, new PropertyList(alter.options()));
    requireIdle("alter", queue);
    catalog().replace(queue, changed);
  }

  public void drop(AdminStatement.DropQueue drop) {
    session.role().requireSuperuser("drop resource queues");
    session
        .shared(NameSpace.RESOURCE_QUEUE, drop.name(), drop.ifExists())
        .map(ResourceQueue.class::cast)
        .ifPresent(this::drop);
  }

  private void drop(ResourceQueue queue) {
    Optional<String> obstacle =
        queue.isBuiltIn()
            ? Optional.of("it is required by the database system")
            : Stream.<CatalogObject>concat(
                    queue.roles(catalog()).stream(), queue.subqueues(catalog()).stream())
                .findFirst()
                .map(user -> user.kind() + " \"" + user.name() + "\" uses it");
    if (obstacle.isPresent()) {
      throw SqlError.of(
          SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
          "cannot drop resource queue \"%s\" because %s",
          queue.name(),
          obstacle.get());
    }
    requireIdle("drop", queue);
    catalog().drop(List.of(queue), false, false, List.of());
  }

  private void requireIdle(String verb, ResourceQueue queue) {
    if (resources.loads(session.interrupts()::await).stream()
        .anyMatch(load -> load.queue() == queue.oid() && load.running() + load.waiting() > 0)) {
      throw SqlError.of(
          SqlState.OBJECT_IN_USE,
          "cannot %s resource queue \"%s\" because statements are running or waiting in it",
          verb,
          queue.name());
    }
  }

  private static ResourceQueue changed(ResourceQueue queue, PropertyList properties) {
    int memory = percent(properties, "memory_limit_cluster").orElse(queue.percent());
    int cores = percent(properties, "core_limit_cluster").orElse(queue.percent());
    if (memory != cores) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "MEMORY_LIMIT_CLUSTER and CORE_LIMIT_CLUSTER must be equal");
    }
    var _ =
        properties.read(
            "allocation_policy",
            "'even'",
            text -> Optional.of(text).filter("even"::equalsIgnoreCase));
    ResourceQueue changed =
        new ResourceQueue(
            queue.oid(),
            queue.name(),
            queue.parentQueue(),
            memory,
            properties.integer("active_statements").orElse(queue.activeStatements()),
            properties.number("resource_overcommit_factor").orElse(queue.overcommit()),
            properties
                .read("vseg_resource_quota", "like 'mem:256mb'", QueueStatements::megabytes)
                .orElse(queue.segmentMegabytes()),
            bound(properties, "nvseg_upper_limit", queue.upper()),
            bound(properties, "nvseg_lower_limit", queue.lower()));
    properties.requireAllRead();
    return changed;
  }

  private static Optional<Integer> percent(PropertyList properties, String name) {
    return properties.read(
        name,
        "a whole percentage, such as 25%",
        text ->
            Optional.of(PERCENT.matcher(text))
                .filter(Matcher::matches)
                .map(match -> Integer.valueOf(match.group(1))));
  }

  private static Optional<Integer> megabytes(String text) {
    return Optional.of(QUOTA.matcher(text))
        .filter(Matcher::matches)
        .map(
            match ->
                Integer.parseInt(match.group(1))
                    << (match.group(2).equalsIgnoreCase("gb") ? 10 : 0));
  }

  private static ResourceQueue.Bound bound(
      PropertyList properties, String name, ResourceQueue.Bound old) {
    return new ResourceQueue.Bound(
        properties.integer(name).orElse(old.count()),
        properties.number(name + "_perseg").orElse(old.perExecutor()));
  }

  private Transaction catalog() {
    return session.transaction().metadata();
  }
}
