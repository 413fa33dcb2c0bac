package dev.gannet.coordinator.access;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.session.Settings;
import dev.gannet.coordinator.syntax.AdminStatement;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.ResourceQueue;
import dev.gannet.metadata.cluster.Role;
import dev.gannet.metadata.cluster.Token;
import dev.gannet.pgwire.login.ScramPassword;
import java.security.SecureRandom;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out CREATE, ALTER and DROP of roles and tokens, in a session's transaction. */
public final class RoleStatements {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int MAX_OWNED_SHOWN = 100;

  /** Only a role that has one of these may give it or take it away. */
  private static final Set<Role.Attribute> GUARDED =
      EnumSet.of(
          Role.Attribute.SUPERUSER,
          Role.Attribute.CREATEDB,
          Role.Attribute.REPLICATION,
          Role.Attribute.BYPASSRLS);

  private final Session session;

  public RoleStatements(Session session) {
    this.session = session;
  }

  public void create(AdminStatement.CreateRole create) {
    Role blank =
        new Role(
            catalog().newOid(),
            create.name(),
            Set.of(Role.Attribute.INHERIT),
            Role.UNLIMITED,
            null,
            null,
            ResourceQueue.DEFAULT.oid(),
            Map.of());
    requireAuthority("create", blank);
    requireUnreserved(create.name());
    catalog().create(withOptions(blank, create.options()));
  }

  public void alter(AdminStatement.AlterRole alter) {
    Role role = named(alter.name());
    if (!isOwn(role) || !Set.of("password").containsAll(alter.options().keySet())) {
      requireAuthority("alter", role);
    }
    Role changed = withOptions(role, alter.options());
    if (role.isBuiltIn() && !changed.isSuperuser()) {
      throw SqlError.of(SqlState.FEATURE_NOT_SUPPORTED, "permission denied to alter role")
          .detail("The bootstrap superuser must have the SUPERUSER attribute.");
    }
    catalog().replace(role, changed);
  }

  public void rename(AdminStatement.RenameRole rename) {
    Role role = named(rename.name());
    if (isOwn(role)) {
      throw SqlError.of(SqlState.FEATURE_NOT_SUPPORTED, "session user cannot be renamed");
    } else if (role.name().equals(rename.newName())) {
      throw NameSpace.ROLE.duplicate(role.name());
    }
    requireUnreserved(rename.newName());
    requireAuthority("rename", role);
    catalog().replace(role, Copies.renamed(role, rename.newName()));
  }

  public void set(AdminStatement.SetForRole set) {
    Role role = named(set.name());
    if (!isOwn(role)) {
      requireAuthority("alter", role);
    }
    catalog()
        .replace(
            role,
            Copies.with(
                role,
                "settings",
                Settings.withStartValue(role.settings(), set.setting(), set.values())));
  }

  public void drop(AdminStatement.DropRoles drop) {
    for (String name : drop.names()) {
      session
          .shared(NameSpace.ROLE, name, drop.ifExists())
          .map(Role.class::cast)
          .ifPresent(this::drop);
    }
  }

  private void drop(Role role) {
    requireAuthority("drop", role);
    if (isOwn(role)) {
      throw SqlError.of(SqlState.OBJECT_IN_USE, "current user cannot be dropped");
    } else if (role.isBuiltIn()) {
      throw SqlError.of(
          SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
          "cannot drop role %s because it is required by the database system",
          role.name());
    }
    List<String> owned =
        within(CatalogObject.CLUSTER)
            .filter(
                object ->
                    object.owner() == role.oid()
                        && !(object instanceof Token)
                        && !(object instanceof CatalogObject.Part))
            .limit(MAX_OWNED_SHOWN)
            .map(object -> "owner of " + object.kind() + " " + object.name())
            .toList();
    if (!owned.isEmpty()) {
      throw SqlError.of(
              SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
              "role \"%s\" cannot be dropped because some objects depend on it",
              role.name())
          .detail("%s", String.join("\n", owned));
    }
    catalog().drop(List.of(role), false, false, List.of());
  }

  private Stream<CatalogObject> within(int parent) {
    return catalog().children(parent).stream()
        .flatMap(
            child ->
                child instanceof Database || child instanceof Schema
                    ? Stream.concat(Stream.of(child), within(child.oid()))
                    : Stream.of(child));
  }

  /** Gives the token's secret. */
  public String create(AdminStatement.CreateToken create) {
    Role role = named(create.role());
    if (!isOwn(role)) {
      session.role().requireSuperuser("create a token for another role");
    }
    return Token.issue(catalog(), create.name(), role.oid(), RANDOM);
  }

  public void drop(AdminStatement.DropToken drop) {
    Optional<CatalogObject> token = session.shared(NameSpace.TOKEN, drop.name(), drop.ifExists());
    if (token.isPresent() && token.get().owner() != session.identity().roleOid()) {
      session.role().requireSuperuser("drop another role's token");
    }
    token.ifPresent(found -> catalog().drop(List.of(found), drop.ifExists(), false, List.of()));
  }

  private Role withOptions(Role role, Map<String, Statement.Option> options) {
    Role changed = role;
    for (Statement.Option option : options.values()) {
      String value = option.value();
      changed =
          switch (option.name()) {
            case "connection limit" ->
                Copies.with(changed, "connectionLimit", connectionLimit(requireNonNull(value)));
            case "password" ->
                Copies.with(changed, "verifier", value == null ? null : verifier(value));
            case "valid until" ->
                Copies.with(
                    changed,
                    "validUntil",
                    TextCodec.of(SqlType.TIMESTAMPTZ, session.settings().timeZone())
                        .parse(requireNonNull(value)));
            case "resource queue" -> Copies.with(changed, "queue", queue(value).oid());
            default ->
                withAttribute(
                    changed,
                    Role.Attribute.valueOf(option.name().toUpperCase(Locale.ROOT)),
                    Boolean.parseBoolean(value));
          };
    }
    return changed;
  }

  private Role withAttribute(Role role, Role.Attribute attribute, boolean wanted) {
    Set<Role.Attribute> attributes = new HashSet<>(role.attributes());
    boolean changes = wanted ? attributes.add(attribute) : attributes.remove(attribute);
    Role actor = session.role();
    if (changes && GUARDED.contains(attribute) && !actor.isSuperuser() && !actor.has(attribute)) {
      throw SqlError.of(
              SqlState.INSUFFICIENT_PRIVILEGE,
              "permission denied to change the attributes of role \"%s\"",
              role.name())
          .detail("Only roles with the %s attribute may give it or take it away.", attribute);
    }
    return Copies.with(role, "attributes", attributes);
  }

  private static int connectionLimit(String text) {
    int limit = Integer.parseInt(text);
    if (limit < Role.UNLIMITED) {
      throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "invalid connection limit: %d", limit);
    }
    return limit;
  }

  /** Clients such as psql send a verifier, so that the server never sees the password. */
  private @Nullable String verifier(String password) {
    if (password.isEmpty()) {
      session.notice(
          SqlError.of(
              SqlState.SUCCESSFUL_COMPLETION,
              "empty string is not a valid password, clearing password"));
      return null;
    } else if (password.matches("md5[0-9a-f]{32}")) {
      throw SqlError.unsupported("an MD5-encrypted password");
    }
    return ScramPassword.ofVerifier(password, RANDOM)
        .orElseGet(() -> new ScramPassword(password, RANDOM))
        .verifier();
  }

  private ResourceQueue queue(@Nullable String name) {
    session.role().requireSuperuser("assign a resource queue");
    ResourceQueue queue =
        ResourceQueue.named(catalog(), requireNonNullElse(name, ResourceQueue.DEFAULT.name()));
    queue.requireLeaf(catalog());
    return queue;
  }

  /** A superuser manages any role, and one with CREATEROLE those that have no more than itself. */
  private void requireAuthority(String verb, Role subject) {
    Role actor = session.role();
    boolean outranked =
        subject.attributes().stream()
            .anyMatch(attribute -> GUARDED.contains(attribute) && !actor.has(attribute));
    if (!actor.isSuperuser() && (!actor.has(Role.Attribute.CREATEROLE) || outranked)) {
      throw SqlError.of(SqlState.INSUFFICIENT_PRIVILEGE, "permission denied to %s role", verb)
          .detail(
              "Only roles with the CREATEROLE attribute, and with every special attribute of this"
                  + " role, may %s it.",
              verb);
    }
  }

  private static void requireUnreserved(String name) {
    if (name.startsWith("pg_") || name.equals("public") || name.equals("none")) {
      throw SqlError.of(SqlState.RESERVED_NAME, "role name \"%s\" is reserved", name);
    }
  }

  private Role named(@Nullable String name) {
    return name == null ? session.role() : Role.named(catalog(), name);
  }

  private boolean isOwn(Role role) {
    return role.oid() == session.identity().roleOid();
  }

  private Transaction catalog() {
    return session.transaction().metadata();
  }
}
