package dev.gannet.coordinator.pgcatalog;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.type.UserType;
import java.util.List;
import java.util.stream.Stream;

/** The types of catalog columns. Clients see those that only catalogs have as their base types. */
final class CatalogTypes {
  static final SqlType XID = domain(TypeKind.OID, 28, 1011, "xid");
  static final SqlType ACLITEM = domain(TypeKind.TEXT, 1033, 1034, "aclitem");

  /** Holds a token that tells {@code pg_get_expr} which expression is meant. */
  static final SqlType NODE_TREE = domain(TypeKind.TEXT, 194, 0, "pg_node_tree");

  static final SqlType ACL = ACLITEM.array();
  static final SqlType TEXTS = SqlType.TEXT.array();
  static final SqlType OIDS = SqlType.OID.array();
  static final SqlType INT2S = SqlType.INT2.array();
  static final SqlType INT2VECTOR = SqlType.of(TypeKind.INT2VECTOR);
  static final SqlType OIDVECTOR = SqlType.of(TypeKind.OIDVECTOR);
  static final SqlType REGPROC = SqlType.of(TypeKind.REGPROC);

  static final List<SqlType> DOMAINS = List.of(XID, ACLITEM, NODE_TREE);

  private CatalogTypes() {}

  private static SqlType domain(TypeKind base, int oid, int arrayOid, String name) {
    return new SqlType(base, SqlType.NO_MODIFIER, null, new UserType(oid, arrayOid, name));
  }

  /** The type that has a name in {@code pg_type}. */
  static SqlType named(String name) {
    if (name.startsWith("_")) {
      return named(name.substring(1)).array();
    }
    return Stream.concat(
            DOMAINS.stream().filter(type -> type.displayName().equals(name)),
            TypeKind.plain().stream()
                .filter(kind -> kind.catalogName().equals(name))
                .map(SqlType::of))
        .findFirst()
        .orElseThrow(() -> SqlError.internal("no type is named %s", name));
  }
}
