package dev.gannet.coordinator.pgcatalog;

import static dev.gannet.coordinator.pgcatalog.CatalogTypes.*;
import static dev.gannet.core.type.SqlType.*;

import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Comment;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.cluster.Role;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The catalogs of databases, schemas and comments, and those whose rows never change. */
final class DatabaseTables {
  static final int UTF8 = 6;
  static final int DEFAULT_TABLESPACE = 1663;
  static final int HEAP = 2;

  /** The OIDs of the access methods that a definition may name. */
  static final Map<String, Integer> METHODS =
      Map.of(
          "heap", HEAP, "btree", 403, "hash", 405, "gist", 783, "gin", 2742, "brin", 3580, "spgist",
          4000);

  private static final String LOCALE = "C.UTF-8";

  private record Described(CatalogObject object, Comment comment) {}

  private record Defaults(int database, int role, Map<String, String> settings) {}

  private DatabaseTables() {}

  static List<SystemTable<?>> all() {
    return List.of(
        databases(),
        schemas(),
        descriptions(),
        sharedDescriptions(),
        defaults(),
        tablespaces(),
        methods(),
        extensions());
  }

  private static SystemTable<?> databases() {
    return Catalogs.table(
            Catalogs.PG_DATABASE,
            "pg_database",
            names ->
                names.catalog().children(CatalogObject.CLUSTER, Database.class).stream()
                    .map(database -> new Placed<>(names, database))
                    .toList())
        .column("oid", OID, Placed::oid)
        .column("datname", NAME, Placed::name)
        .column("datdba", OID, Placed::owner)
        .constant(INT4, UTF8, "encoding")
        .constant(CHAR, "b", "datlocprovider")
        .constant(BOOL, false, "datistemplate")
        .constant(BOOL, true, "datallowconn")
        .constant(BOOL, false, "dathasloginevt")
        .constant(INT4, -1, "datconnlimit")
        .constant(XID, 0, "datfrozenxid", "datminmxid")
        .constant(OID, DEFAULT_TABLESPACE, "dattablespace")
        .constant(TEXT, LOCALE, "datcollate", "datctype", "datlocale")
        .constant(TEXT, null, "daticurules", "datcollversion")
        .constant(ACL, null, "datacl");
  }

  private static SystemTable<?> schemas() {
    return Catalogs.table(Catalogs.PG_NAMESPACE, "pg_namespace", Placed::schemas)
        .column("oid", OID, Placed::oid)
        .column("nspname", NAME, Placed::name)
        .column("nspowner", OID, Placed::owner)
        .constant(ACL, null, "nspacl");
  }

  private static SystemTable<?> descriptions() {
    return Catalogs.table(
            2609,
            "pg_description",
            names -> below(names.catalog(), names.database().oid()).toList())
        .column("objoid", OID, row -> row.object().oid())
        .column("classoid", OID, row -> Catalogs.of(row.object()))
        .column("objsubid", INT4, row -> row.comment().column())
        .column("description", TEXT, row -> row.comment().text());
  }

  private static Stream<Described> below(Catalog catalog, int parent) {
    return catalog.children(parent).stream()
        .filter(object -> !(object instanceof Comment))
        .flatMap(object -> Stream.concat(comments(catalog, object), below(catalog, object.oid())));
  }

  private static Stream<Described> comments(Catalog catalog, CatalogObject object) {
    return catalog.children(object.oid(), Comment.class).stream()
        .map(comment -> new Described(object, comment));
  }

  private static SystemTable<?> sharedDescriptions() {
    return Catalogs.table(
            2396,
            "pg_shdescription",
            names ->
                names.catalog().children(CatalogObject.CLUSTER).stream()
                    .flatMap(object -> comments(names.catalog(), object))
                    .toList())
        .column("objoid", OID, row -> row.object().oid())
        .column("classoid", OID, row -> Catalogs.of(row.object()))
        .column("description", TEXT, row -> row.comment().text());
  }

  private static SystemTable<?> defaults() {
    return Catalogs.table(2964, "pg_db_role_setting", names -> defaults(names.catalog()))
        .column("setdatabase", OID, Defaults::database)
        .column("setrole", OID, Defaults::role)
        .column("setconfig", TEXTS, row -> Catalogs.assignments(row.settings()));
  }

  private static List<Defaults> defaults(Catalog catalog) {
    return Stream.concat(
            catalog.children(CatalogObject.CLUSTER, Database.class).stream()
                .map(database -> new Defaults(database.oid(), 0, database.settings())),
            catalog.children(CatalogObject.CLUSTER, Role.class).stream()
                .map(role -> new Defaults(0, role.oid(), role.settings())))
        .filter(row -> !row.settings().isEmpty())
        .toList();
  }

  private static SystemTable<?> tablespaces() {
    return Catalogs.table(1213, "pg_tablespace", _ -> List.of("pg_default"))
        .constant(OID, DEFAULT_TABLESPACE, "oid")
        .column("spcname", NAME, name -> name)
        .constant(OID, CatalogObject.SUPERUSER, "spcowner")
        .constant(ACL, null, "spcacl")
        .constant(TEXTS, null, "spcoptions");
  }

  private static SystemTable<?> methods() {
    return Catalogs.table(2601, "pg_am", _ -> List.copyOf(new TreeMap<>(METHODS).keySet()))
        .column("oid", OID, METHODS::get)
        .column("amname", NAME, name -> name)
        .constant(REGPROC, 0, "amhandler")
        .column("amtype", CHAR, name -> name.equals("heap") ? "t" : "i");
  }

  private static SystemTable<?> extensions() {
    return Catalogs.table(Catalogs.PG_EXTENSION, "pg_extension", _ -> List.of(SystemSchema.GANNET))
        .constant(OID, Catalogs.OWN_EXTENSION, "oid")
        .column("extname", NAME, SystemSchema::sqlName)
        .constant(OID, CatalogObject.SUPERUSER, "extowner")
        .column("extnamespace", OID, SystemSchema::oid)
        .constant(BOOL, false, "extrelocatable")
        .constant(TEXT, "1.0", "extversion")
        .constant(OIDS, null, "extconfig")
        .constant(TEXTS, null, "extcondition");
  }
}
