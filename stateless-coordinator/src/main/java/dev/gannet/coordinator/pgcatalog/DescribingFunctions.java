package dev.gannet.coordinator.pgcatalog;

import static dev.gannet.coordinator.calls.SessionFunction.*;
import static dev.gannet.core.type.TypeKind.*;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.calls.Caller;
import dev.gannet.coordinator.calls.SessionFunction;
import dev.gannet.coordinator.deparse.Deparser;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Comment;
import dev.gannet.metadata.cluster.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The functions that say something about an object, given its OID. For an unknown OID most give
 * NULL.
 */
final class DescribingFunctions {
  /** The letters of the privileges that an object starts with. */
  private record Initial(String ofOwner, String ofAll) {}

  /** By the letter for the object's kind. */
  private static final Map<String, Initial> INITIAL =
      Map.of(
          "c",
          new Initial("", ""),
          "r",
          new Initial("arwdDxtm", ""),
          "s",
          new Initial("rwU", ""),
          "d",
          new Initial("CTc", "Tc"),
          "f",
          new Initial("X", "X"),
          "l",
          new Initial("U", "U"),
          "n",
          new Initial("UC", ""),
          "T",
          new Initial("U", "U"),
          "t",
          new Initial("C", ""));

  private DescribingFunctions() {}

  static List<SessionFunction> all() {
    List<SessionFunction> all = new ArrayList<>();
    all.add(stable("pg_get_userbyid", SqlType.NAME, DescribingFunctions::roleName, OID));
    all.add(stable("obj_description", SqlType.TEXT, DescribingFunctions::comment, OID));
    all.add(stable("obj_description", SqlType.TEXT, DescribingFunctions::comment, OID, NAME));
    all.add(stable("shobj_description", SqlType.TEXT, DescribingFunctions::comment, OID, NAME));
    all.add(stable("col_description", SqlType.TEXT, DescribingFunctions::comment, OID, INT4));
    all.add(
        stable(
            "pg_table_is_visible",
            SqlType.BOOL,
            (caller, row) ->
                caller.namespace().inDatabase(oid(row)).map(caller.namespace()::isVisible),
            OID));
    all.add(
        stable(
            "pg_type_is_visible",
            SqlType.BOOL,
            (caller, row) ->
                PgType.find(caller.namespace(), oid(row))
                    .map(type -> type.isVisible(caller.namespace())),
            OID));
    all.add(
        stable("format_type", SqlType.TEXT, DescribingFunctions::formatType, OID, INT4)
            .takingNullLast());
    all.add(stable("pg_get_ruledef", SqlType.TEXT, DescribingFunctions::rule, OID));
    all.add(stable("pg_get_ruledef", SqlType.TEXT, DescribingFunctions::rule, OID, BOOL));
    all.add(
        stable("acldefault", CatalogTypes.ACL, DescribingFunctions::defaultPrivileges, CHAR, OID));
    all.add(stable("pg_tablespace_location", SqlType.TEXT, (_, _) -> "", OID));
    all.add(stable("pg_relation_is_publishable", SqlType.BOOL, (_, _) -> false, REGCLASS));
    Stream.of(
            "collation",
            "operator",
            "opclass",
            "opfamily",
            "conversion",
            "statistics_obj",
            "ts_config",
            "ts_dict",
            "ts_parser",
            "ts_template")
        .forEach(
            kind ->
                all.add(stable("pg_" + kind + "_is_visible", SqlType.BOOL, (_, _) -> true, OID)));
    // No OID denotes an object of these kinds.
    Stream.of(
            "triggerdef",
            "partkeydef",
            "partition_constraintdef",
            "statisticsobjdef",
            "statisticsobjdef_columns")
        .forEach(kind -> all.add(stable("pg_get_" + kind, SqlType.TEXT, (_, _) -> null, OID)));
    all.add(stable("pg_get_triggerdef", SqlType.TEXT, (_, _) -> null, OID, BOOL));
    return all;
  }

  private static long oid(List<Object> row) {
    return (Long) row.getFirst();
  }

  private static Object roleName(Caller caller, List<Object> row) {
    return caller
        .namespace()
        .catalog()
        .object((int) oid(row), Role.class)
        .map(Role::name)
        .orElse("unknown (OID=" + oid(row) + ")");
  }

  /**
   * The second argument, if any, is a column's number or the name of the catalog that lists the
   * object.
   */
  private static Object comment(Caller caller, List<Object> row) {
    Namespace namespace = caller.namespace();
    Catalog catalog = namespace.catalog();
    int column = row.size() > 1 && row.get(1) instanceof Long number ? number.intValue() : 0;
    return namespace
        .inDatabase(oid(row))
        .or(
            () ->
                catalog
                    .object((int) oid(row))
                    .filter(object -> object.parent() == CatalogObject.CLUSTER))
        .filter(
            object ->
                !(row.getLast() instanceof Bytes name)
                    || catalog
                        .object(Catalogs.of(object))
                        .filter(lister -> lister.name().equals(name.toString()))
                        .isPresent())
        .flatMap(object -> catalog.comment(Address.ofColumn(object.oid(), column)))
        .map(Comment::text);
  }

  private static Object formatType(Caller caller, List<Object> row) {
    return PgType.find(caller.namespace(), oid(row))
        .map(
            type ->
                type.format(
                    caller.namespace(),
                    row.size() > 1 ? ((Long) row.get(1)).intValue() : PgType.UNSPECIFIED))
        .orElse(oid(row) == 0 ? "-" : "???");
  }

  private static Object defaultPrivileges(Caller caller, List<Object> row) {
    Initial initial = INITIAL.get(row.getFirst().toString());
    if (initial == null) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "unrecognized object type abbreviation: %s",
          row.getFirst());
    }
    String owner =
        ObjectNames.parse(
                caller.namespace(), REGROLE, row.getLast().toString(), SqlError.NO_POSITION)
            .name();
    return Stream.of("=" + initial.ofAll(), owner + "=" + initial.ofOwner())
        .filter(item -> !item.endsWith("="))
        .map(item -> item + "/" + owner)
        .toList();
  }

  private static Object rule(Caller caller, List<Object> row) {
    Namespace namespace = caller.namespace();
    Deparser deparser = new Deparser(namespace, row.size() > 1 && row.get(1).equals(1L));
    return namespace
        .inDatabase(oid(row))
        .flatMap(
            view ->
                deparser
                    .view(view)
                    .map(
                        query ->
                            "CREATE RULE \"_RETURN\" AS\n    ON SELECT TO "
                                + namespace.qualified(view)
                                + " DO INSTEAD "
                                + query));
  }
}
