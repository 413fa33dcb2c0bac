package dev.gannet.metadata.cluster;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.Dependency;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.ObjectKind;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A node in the tree of HAWQ's resource queues. Roles use leaves. A queue's limits hold in each
 * warehouse separately.
 *
 * @param parentQueue 0 for the root
 * @param percent its share of its parent's memory and cores
 * @param activeStatements the most statements that run at once, or {@link #OFF}
 * @param overcommit how many times its share it may use
 * @param segmentMegabytes what a statement is charged for each of its executors
 */
public record ResourceQueue(
    int oid,
    String name,
    int parentQueue,
    int percent,
    int activeStatements,
    double overcommit,
    int segmentMegabytes,
    ResourceQueue.Bound upper,
    ResourceQueue.Bound lower)
    implements ClusterObject {
  public static final int OFF = -1;

  /** The OIDs are HAWQ's. */
  public static final ResourceQueue ROOT = of(9800, "pg_root", 0, 100, OFF);

  public static final ResourceQueue DEFAULT = of(6055, "pg_default", ROOT.oid, 50, 100);

  private static final int MIN_SEGMENT_MEGABYTES = 128;
  private static final int MAX_SEGMENT_MEGABYTES = 16 << 10;

  /**
   * A limit on one statement's executors. Either part may be {@link #OFF}.
   *
   * @param perExecutor a fraction of the warehouse's, which counts only if {@code count} is off
   */
  public record Bound(int count, double perExecutor) {
    public static final Bound NONE = new Bound(OFF, OFF);

    public OptionalInt in(int executors) {
      if (count != OFF) {
        return OptionalInt.of(count);
      }
      return perExecutor == OFF
          ? OptionalInt.empty()
          : OptionalInt.of((int) Math.ceil(perExecutor * executors));
    }

    private boolean isValid() {
      return (count == OFF || count > 0)
          && (perExecutor == OFF || (perExecutor > 0 && Double.isFinite(perExecutor)));
    }
  }

  /** A queue with HAWQ's defaults for all else. */
  public static ResourceQueue of(
      int oid, String name, int parent, int percent, int activeStatements) {
    return new ResourceQueue(
        oid, name, parent, percent, activeStatements, 2, 256, Bound.NONE, Bound.NONE);
  }

  public static Optional<ResourceQueue> find(Catalog catalog, String name) {
    return catalog.child(CLUSTER, NameSpace.RESOURCE_QUEUE, name).map(ResourceQueue.class::cast);
  }

  public static ResourceQueue named(Catalog catalog, String name) {
    return find(catalog, name).orElseThrow(() -> NameSpace.RESOURCE_QUEUE.undefined(name));
  }

  public static List<ResourceQueue> all(Catalog catalog) {
    return catalog.children(CLUSTER, ResourceQueue.class);
  }

  /** Its share of a whole warehouse, from 0 to 1. */
  public double share(Catalog catalog) {
    return percent
        / 100.0
        * catalog
            .object(parentQueue, ResourceQueue.class)
            .map(above -> above.share(catalog))
            .orElse(1.0);
  }

  public List<ResourceQueue> subqueues(Catalog catalog) {
    return all(catalog).stream().filter(queue -> queue.parentQueue == oid).toList();
  }

  public List<Role> roles(Catalog catalog) {
    return catalog.children(CLUSTER, Role.class).stream()
        .filter(role -> role.queue() == oid)
        .toList();
  }

  /** Refuses a queue that roles cannot use. */
  public void requireLeaf(Catalog catalog) {
    if (oid == ROOT.oid || !subqueues(catalog).isEmpty()) {
      throw SqlError.of(
          SqlState.WRONG_OBJECT_TYPE,
          "cannot assign non-leaf resource queue \"%s\" to a role",
          name);
    }
  }

  @Override
  public void check(Catalog catalog) {
    require(
        percent >= 1 && percent <= 100,
        "MEMORY_LIMIT_CLUSTER and CORE_LIMIT_CLUSTER must be from 1% to 100%");
    require(activeStatements > 0 || oid == ROOT.oid, "ACTIVE_STATEMENTS must be at least 1");
    require(
        overcommit >= 1 && Double.isFinite(overcommit),
        "RESOURCE_OVERCOMMIT_FACTOR must be at least 1");
    require(
        Integer.bitCount(segmentMegabytes) == 1
            && segmentMegabytes >= MIN_SEGMENT_MEGABYTES
            && segmentMegabytes <= MAX_SEGMENT_MEGABYTES,
        "VSEG_RESOURCE_QUOTA must be a power of two from 128mb to 16gb");
    require(upper.isValid() && lower.isValid(), "an NVSEG limit must be positive, or -1 for none");
    require(
        upper.count == OFF || lower.count <= upper.count,
        "NVSEG_LOWER_LIMIT must not exceed NVSEG_UPPER_LIMIT");
    require(
        upper.perExecutor == OFF || lower.perExecutor <= upper.perExecutor,
        "NVSEG_LOWER_LIMIT_PERSEG must not exceed NVSEG_UPPER_LIMIT_PERSEG");
    catalog.object(parentQueue, ResourceQueue.class).ifPresent(above -> checkPlace(above, catalog));
  }

  private void checkPlace(ResourceQueue above, Catalog catalog) {
    if (above.oid == DEFAULT.oid || !above.roles(catalog).isEmpty()) {
      throw SqlError.of(
          SqlState.INVALID_OBJECT_DEFINITION,
          "resource queue \"%s\" cannot have children, because roles use it",
          above.name);
    }
    int others =
        above.subqueues(catalog).stream()
            .filter(queue -> queue.oid != oid)
            .mapToInt(ResourceQueue::percent)
            .sum();
    if (others + percent > 100) {
      throw SqlError.of(
              SqlState.INVALID_PARAMETER_VALUE,
              "the children of resource queue \"%s\" would exceed 100%% of it",
              above.name)
          .detail("The others have %d%% together.", others);
    }
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "%s", rule);
    }
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.RESOURCE_QUEUE;
  }

  @Override
  public List<Dependency> dependencies() {
    return parentQueue == 0 ? List.of() : List.of(Dependency.normal(oid, Address.of(parentQueue)));
  }
}
