package dev.gannet.metadata.cluster;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.Dependency;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.ObjectKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A user or a group.
 *
 * @param connectionLimit {@link #UNLIMITED} or the most sessions at once
 * @param verifier what checks its password, in PostgreSQL's form for SCRAM-SHA-256
 * @param validUntil when the password expires, in microseconds since 2000
 * @param queue the OID of its resource queue
 * @param settings what ALTER ROLE SET gives each new session, by lower-case name
 */
public record Role(
    int oid,
    String name,
    Set<Role.Attribute> attributes,
    int connectionLimit,
    @Nullable String verifier,
    @Nullable Long validUntil,
    int queue,
    Map<String, String> settings)
    implements ClusterObject {
  public static final int UNLIMITED = -1;

  /** The superuser that every cluster starts with. */
  public static final Role FIRST =
      new Role(
          SUPERUSER,
          "gannet",
          EnumSet.allOf(Attribute.class),
          UNLIMITED,
          null,
          null,
          ResourceQueue.DEFAULT.oid(),
          Map.of());

  /** Named as in CREATE ROLE. The names are stored. */
  public enum Attribute {
    SUPERUSER,
    INHERIT,
    CREATEROLE,
    CREATEDB,
    LOGIN,
    REPLICATION,
    BYPASSRLS
  }

  public Role {
    attributes = Set.copyOf(attributes);
    settings = Map.copyOf(settings);
  }

  public static Optional<Role> find(Catalog catalog, String name) {
    return catalog.child(CLUSTER, NameSpace.ROLE, name).map(Role.class::cast);
  }

  public static Role named(Catalog catalog, String name) {
    return find(catalog, name).orElseThrow(() -> NameSpace.ROLE.undefined(name));
  }

  public boolean has(Attribute attribute) {
    return attributes.contains(attribute);
  }

  public boolean isSuperuser() {
    return has(Attribute.SUPERUSER);
  }

  /**
   * Refuses unless it is a superuser.
   *
   * @param action reads like "create a warehouse"
   */
  public void requireSuperuser(String action) {
    if (!isSuperuser()) {
      throw SqlError.of(SqlState.INSUFFICIENT_PRIVILEGE, "must be superuser to %s", action);
    }
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.ROLE;
  }

  @Override
  public List<Dependency> dependencies() {
    return List.of(Dependency.normal(oid, Address.of(queue)));
  }

  /** Leaves out the verifier. */
  @Override
  public String toString() {
    return "role " + name;
  }
}
