package dev.gannet.metadata.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogEdits;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.ObjectKind;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A named pool of executors. Users set its size, and so does the resource manager when it scales,
 * suspends or resumes it.
 *
 * @param executors how many it has unless it is suspended
 * @param maxExecutors 0 turns autoscaling off
 * @param autoSuspendSeconds how long it may be idle; 0 is for ever
 * @param autoResume whether a query that finds it without executors starts them
 */
public record Warehouse(
    int oid,
    String name,
    int executors,
    int minExecutors,
    int maxExecutors,
    int autoSuspendSeconds,
    boolean autoResume,
    boolean suspended)
    implements ClusterObject {
  public static final int MAX_EXECUTORS = 4096;
  public static final Warehouse DEFAULT = of(13_290, "default");

  /** The name is part of the names of processes and files. */
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_-]{0,62}");

  /** A change to some properties. Those that are null stay as they are. */
  public record Change(
      @Nullable Integer executors,
      @Nullable Integer minExecutors,
      @Nullable Integer maxExecutors,
      @Nullable Integer autoSuspendSeconds,
      @Nullable Boolean autoResume) {}

  /** A warehouse of one executor that neither scales nor suspends by itself. */
  public static Warehouse of(int oid, String name) {
    return new Warehouse(oid, name, 1, 1, 0, 0, true, false);
  }

  public static Optional<Warehouse> find(Catalog catalog, String name) {
    return catalog.child(CLUSTER, NameSpace.WAREHOUSE, name).map(Warehouse.class::cast);
  }

  public static Warehouse named(Catalog catalog, String name) {
    return find(catalog, name).orElseThrow(() -> NameSpace.WAREHOUSE.undefined(name));
  }

  public static List<Warehouse> all(Catalog catalog) {
    return catalog.children(CLUSTER, Warehouse.class);
  }

  public static void requireValidName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw SqlError.of(SqlState.INVALID_NAME, "invalid warehouse name \"%s\"", name)
          .detail(
              "A name has up to 63 ASCII letters, digits, underscores and hyphens, and does not"
                  + " start with a hyphen.");
    }
  }

  /** How many executors should be running. */
  public int wanted() {
    return suspended ? 0 : executors;
  }

  public boolean autoscales() {
    return maxExecutors > 0;
  }

  /** New bounds bring the size within them. A new size resumes the warehouse. */
  public Warehouse changed(Change change) {
    int min = requireNonNullElse(change.minExecutors(), minExecutors);
    int max = requireNonNullElse(change.maxExecutors(), maxExecutors);
    boolean bounded = max > 0 && min <= max && executors > 0;
    return new Warehouse(
        oid,
        name,
        requireNonNullElse(
            change.executors(), bounded ? Math.clamp(executors, min, max) : executors),
        min,
        max,
        requireNonNullElse(change.autoSuspendSeconds(), autoSuspendSeconds),
        requireNonNullElse(change.autoResume(), autoResume),
        suspended && change.executors() == null);
  }

  public Warehouse sized(int count) {
    return changed(new Change(count, null, null, null, null));
  }

  public Warehouse suspend() {
    return new Warehouse(
        oid, name, executors, minExecutors, maxExecutors, autoSuspendSeconds, autoResume, true);
  }

  /** With the size that it had, and at least one executor. */
  public Warehouse resume() {
    return sized(Math.max(executors, autoscales() ? minExecutors : 1));
  }

  /** Takes it out of a catalog. */
  public void dropFrom(CatalogEdits catalog) {
    if (isBuiltIn()) {
      throw SqlError.of(
              SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
              "cannot drop warehouse \"%s\" because it is required by the database system",
              name)
          .hint("You can suspend it instead.");
    }
    catalog.drop(List.of(this), false, false, List.of());
  }

  @Override
  public void check(Catalog catalog) {
    requireValidName(name);
    requireRange("executors", executors, 0, MAX_EXECUTORS);
    requireRange("min_executors", minExecutors, 1, MAX_EXECUTORS);
    requireRange("max_executors", maxExecutors, 0, MAX_EXECUTORS);
    requireRange("auto_suspend", autoSuspendSeconds, 0, Integer.MAX_VALUE);
    if (autoscales()) {
      requireRange("max_executors", maxExecutors, minExecutors, MAX_EXECUTORS);
      if (executors > 0) {
        requireRange("executors", executors, minExecutors, maxExecutors);
      }
    }
  }

  private static void requireRange(String property, int value, int least, int most) {
    if (value < least || value > most) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "%d is outside the valid range for \"%s\" (%d .. %d)",
          value,
          property,
          least,
          most);
    }
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.WAREHOUSE;
  }
}
