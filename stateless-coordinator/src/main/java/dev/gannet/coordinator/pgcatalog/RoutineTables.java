package dev.gannet.coordinator.pgcatalog;

import static dev.gannet.coordinator.pgcatalog.CatalogTypes.*;
import static dev.gannet.core.type.SqlType.*;

import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.UserFunction;
import java.util.List;
import java.util.Locale;

/** The catalogs of functions and their languages. */
final class RoutineTables {
  private static final int INTERNAL = 12;
  private static final int SQL = 14;

  private RoutineTables() {}

  static List<SystemTable<?>> all() {
    return List.of(routines(), languages());
  }

  private static SystemTable<?> routines() {
    return Catalogs.table(Catalogs.PG_PROC, "pg_proc", Routine::all)
        .column("oid", OID, Routine::oid)
        .column("proname", NAME, Routine::name)
        .column("pronamespace", OID, Routine::schema)
        .column("proowner", OID, Routine::owner)
        .column("prolang", OID, row -> row.oid() < CatalogObject.FIRST_OID ? INTERNAL : SQL)
        .column("procost", FLOAT4, row -> row.oid() < CatalogObject.FIRST_OID ? 1 : 100)
        .column("prorows", FLOAT4, row -> row.returnsSet() ? 1000 : 0)
        .constant(OID, 0, "provariadic")
        .constant(REGPROC, 0, "prosupport")
        .column("prokind", CHAR, Routine::sort)
        .constant(BOOL, false, "prosecdef", "proleakproof")
        .column("proisstrict", BOOL, Routine::strict)
        .column("proretset", BOOL, Routine::returnsSet)
        .column(
            "provolatile",
            CHAR,
            row -> row.volatility().name().substring(0, 1).toLowerCase(Locale.ROOT))
        .column("proparallel", CHAR, row -> row.oid() < CatalogObject.FIRST_OID ? "s" : "u")
        .column("pronargs", INT2, row -> row.arguments().size())
        .column(
            "pronargdefaults",
            INT2,
            row ->
                row.user()
                    .map(
                        function ->
                            function.inputs().stream()
                                .filter(input -> input.fallback() != null)
                                .count())
                    .orElse(0L))
        .column("prorettype", OID, Routine::result)
        .column("proargtypes", OIDVECTOR, Routine::arguments)
        .column(
            "proallargtypes",
            OIDS,
            row -> row.ofArguments(RoutineTables::isOutput, argument -> argument.type().oid()))
        .column(
            "proargmodes",
            CHAR.array(),
            row -> row.ofArguments(RoutineTables::isOutput, RoutineTables::mode))
        .column(
            "proargnames",
            TEXTS,
            row ->
                row.ofArguments(
                    argument -> !argument.name().isEmpty(), UserFunction.Argument::name))
        .constant(NODE_TREE, null, "proargdefaults")
        .constant(OIDS, null, "protrftypes")
        .column("prosrc", TEXT, Routine::source)
        .constant(TEXT, null, "probin")
        .column("prosqlbody", NODE_TREE, Routine::sqlBody)
        .constant(TEXTS, null, "proconfig")
        .constant(ACL, null, "proacl");
  }

  private static SystemTable<?> languages() {
    return Catalogs.table(2612, "pg_language", _ -> List.of(INTERNAL, SQL))
        .column("oid", OID, oid -> oid)
        .column("lanname", NAME, oid -> oid == SQL ? "sql" : "internal")
        .constant(OID, CatalogObject.SUPERUSER, "lanowner")
        .constant(BOOL, false, "lanispl")
        .column("lanpltrusted", BOOL, oid -> oid == SQL)
        .constant(OID, 0, "lanplcallfoid", "laninline", "lanvalidator")
        .constant(ACL, null, "lanacl");
  }

  private static boolean isOutput(UserFunction.Argument argument) {
    return argument.mode() != UserFunction.Mode.IN;
  }

  private static String mode(UserFunction.Argument argument) {
    return switch (argument.mode()) {
      case IN -> "i";
      case OUT -> "o";
      case INOUT -> "b";
      case TABLE -> "t";
    };
  }
}
