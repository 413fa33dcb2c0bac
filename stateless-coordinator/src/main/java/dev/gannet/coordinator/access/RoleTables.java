package dev.gannet.coordinator.access;

import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.cluster.Role;
import dev.gannet.metadata.cluster.Token;
import java.util.List;
import java.util.Optional;

/**
 * The system tables about roles and tokens. None shows a password's verifier or a token's digest.
 */
public final class RoleTables {
  private static final String HIDDEN = "********";

  private record Held(Token token, Optional<String> role) {}

  private RoleTables() {}

  public static List<SystemTable<?>> all() {
    return List.of(roles(), users(), tokens());
  }

  private static List<Role> roles(Session session) {
    return session.transaction().metadata().children(CatalogObject.CLUSTER, Role.class);
  }

  private static SystemTable<?> roles() {
    return SystemTable.of(13_205, SystemSchema.PG_CATALOG, "pg_roles", RoleTables::roles)
        .column("rolname", SqlType.NAME, Role::name)
        .column("rolsuper", SqlType.BOOL, Role::isSuperuser)
        .column("rolinherit", SqlType.BOOL, role -> role.has(Role.Attribute.INHERIT))
        .column("rolcreaterole", SqlType.BOOL, role -> role.has(Role.Attribute.CREATEROLE))
        .column("rolcreatedb", SqlType.BOOL, role -> role.has(Role.Attribute.CREATEDB))
        .column("rolcanlogin", SqlType.BOOL, role -> role.has(Role.Attribute.LOGIN))
        .column("rolreplication", SqlType.BOOL, role -> role.has(Role.Attribute.REPLICATION))
        .column("rolconnlimit", SqlType.INT4, Role::connectionLimit)
        .column("rolpassword", SqlType.TEXT, _ -> HIDDEN)
        .column("rolvaliduntil", SqlType.TIMESTAMPTZ, Role::validUntil)
        .column("rolbypassrls", SqlType.BOOL, role -> role.has(Role.Attribute.BYPASSRLS))
        .column("rolconfig", SqlType.TEXT.array(), RoleTables::settings)
        .column("oid", SqlType.OID, Role::oid)
        .column("rolresqueue", SqlType.OID, Role::queue);
  }

  private static Optional<List<String>> settings(Role role) {
    return Optional.of(role.settings().entrySet().stream().map(Object::toString).sorted().toList())
        .filter(all -> !all.isEmpty());
  }

  private static SystemTable<?> users() {
    return SystemTable.of(
            13_206,
            SystemSchema.PG_CATALOG,
            "pg_user",
            session ->
                roles(session).stream().filter(role -> role.has(Role.Attribute.LOGIN)).toList())
        .column("usename", SqlType.NAME, Role::name)
        .column("usesysid", SqlType.OID, Role::oid)
        .column("usecreatedb", SqlType.BOOL, role -> role.has(Role.Attribute.CREATEDB))
        .column("usesuper", SqlType.BOOL, Role::isSuperuser)
        .column("userepl", SqlType.BOOL, role -> role.has(Role.Attribute.REPLICATION))
        .column("usebypassrls", SqlType.BOOL, role -> role.has(Role.Attribute.BYPASSRLS))
        .column("passwd", SqlType.TEXT, _ -> HIDDEN)
        .column("valuntil", SqlType.TIMESTAMPTZ, Role::validUntil)
        .column("useconfig", SqlType.TEXT.array(), RoleTables::settings);
  }

  private static SystemTable<?> tokens() {
    return SystemTable.of(13_207, SystemSchema.GANNET, "tokens", RoleTables::tokens)
        .column("name", SqlType.TEXT, row -> row.token().name())
        .column("role", SqlType.TEXT, Held::role);
  }

  private static List<Held> tokens(Session session) {
    Catalog catalog = session.transaction().metadata();
    Role viewer = session.role();
    return catalog.children(CatalogObject.CLUSTER, Token.class).stream()
        .filter(token -> viewer.isSuperuser() || token.owner() == viewer.oid())
        .map(token -> new Held(token, catalog.object(token.owner()).map(CatalogObject::name)))
        .toList();
  }
}
