package dev.gannet.coordinator.pgcatalog;

import static dev.gannet.core.type.SqlType.*;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Dependency;
import java.util.ArrayList;
import java.util.List;

/** {@code pg_depend}, by which dumps are ordered and tools find the views on a table. */
final class DependencyTable {
  private record End(int catalog, long oid, int column) {}

  private record Row(End dependent, End on, String type) {}

  private DependencyTable() {}

  static List<SystemTable<?>> all() {
    return List.of(
        Catalogs.table(2608, "pg_depend", DependencyTable::rows)
            .column("classid", OID, row -> row.dependent().catalog())
            .column("objid", OID, row -> row.dependent().oid())
            .column("objsubid", INT4, row -> row.dependent().column())
            .column("refclassid", OID, row -> row.on().catalog())
            .column("refobjid", OID, row -> row.on().oid())
            .column("refobjsubid", INT4, row -> row.on().column())
            .column("deptype", CHAR, Row::type));
  }

  private static List<Row> rows(Namespace namespace) {
    List<Row> rows = new ArrayList<>();
    for (Placed<CatalogObject> placed : Placed.all(namespace, CatalogObject.class)) {
      if (placed.oid() >= CatalogObject.FIRST_OID && Catalogs.of(placed.object()) != 0) {
        addImplied(placed, rows);
        addDeclared(placed, rows);
      }
    }
    Placed.constraints(namespace).forEach(constraint -> addDeclared(constraint, rows));
    End extension = new End(Catalogs.PG_EXTENSION, Catalogs.OWN_EXTENSION, 0);
    rows.add(new Row(new End(Catalogs.PG_NAMESPACE, SystemSchema.GANNET.oid(), 0), extension, "e"));
    namespace
        .catalog()
        .children(SystemSchema.GANNET.oid())
        .forEach(
            table -> rows.add(new Row(new End(Catalogs.PG_CLASS, table.oid(), 0), extension, "e")));
    return rows;
  }

  /** Those on its schema, and those of its rule and its defaults on it. */
  private static void addImplied(Placed<CatalogObject> placed, List<Row> rows) {
    End self = new End(Catalogs.of(placed.object()), placed.oid(), 0);
    if (!(placed.object() instanceof CatalogObject.Part)) {
      rows.add(new Row(self, new End(Catalogs.PG_NAMESPACE, placed.parent(), 0), "n"));
    }
    if (RelationTables.hasQuery(placed.object())) {
      rows.add(new Row(new End(Catalogs.PG_REWRITE, placed.oid(), 0), self, "i"));
    }
    for (Attribute attribute : Attribute.of(placed)) {
      int column = attribute.column().id();
      attribute
          .expression()
          .ifPresent(
              value ->
                  rows.add(
                      new Row(
                          defaultOf(placed.oid(), column),
                          new End(Catalogs.PG_CLASS, placed.oid(), column),
                          value.isGenerated() ? "i" : "a")));
    }
  }

  private static void addDeclared(Placed<? extends CatalogObject> placed, List<Row> rows) {
    for (Dependency dependency : placed.object().dependencies()) {
      Address on = dependency.on();
      String type =
          switch (dependency.kind()) {
            case NORMAL -> "n";
            case OWNED -> "a";
            case INTERNAL -> "i";
          };
      placed
          .namespace()
          .catalog()
          .object(on.oid())
          .ifPresent(
              target ->
                  rows.add(
                      new Row(
                          dependent(placed.object(), dependency.dependent()),
                          new End(Catalogs.of(target), on.oid(), on.column()),
                          type)));
    }
  }

  private static End dependent(CatalogObject object, Address address) {
    if (address.isDefault()) {
      return defaultOf(address.oid(), address.column());
    }
    boolean rule = RelationTables.hasQuery(object) && address.isWhole();
    return new End(
        rule ? Catalogs.PG_REWRITE : Catalogs.of(object), address.oid(), address.column());
  }

  private static End defaultOf(int table, int column) {
    return new End(Catalogs.PG_ATTRDEF, Catalogs.defaultOid(table, column), 0);
  }
}
