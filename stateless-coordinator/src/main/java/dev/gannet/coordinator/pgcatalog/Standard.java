package dev.gannet.coordinator.pgcatalog;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Schema;
import java.util.List;
import java.util.function.Function;

/** What the tables of {@code information_schema} have in common. */
final class Standard {
  /** The base types of the standard's domains. */
  static final SqlType IDENTIFIER = SqlType.NAME;

  static final SqlType CHARACTERS = SqlType.VARCHAR;
  static final SqlType YES_OR_NO = SqlType.varchar(3);
  static final SqlType CARDINAL = SqlType.INT4;

  private static final int FIRST_OID = 13_500;

  private Standard() {}

  static <T> SystemTable<T> table(int number, String name, Function<Namespace, List<T>> objects) {
    return SystemTable.over(FIRST_OID + number, SystemSchema.INFORMATION_SCHEMA, name, objects);
  }

  /**
   * Adds the three columns that name an object, such as {@code table_catalog} to {@code
   * table_name}.
   */
  static <T> SystemTable<T> naming(
      SystemTable<T> table, String prefix, Function<T, Placed<? extends CatalogObject>> object) {
    return table
        .column(prefix + "_catalog", IDENTIFIER, row -> object.apply(row).database())
        .column(prefix + "_schema", IDENTIFIER, row -> object.apply(row).schemaName())
        .column(prefix + "_name", IDENTIFIER, row -> object.apply(row).name());
  }

  static String yesOrNo(boolean value) {
    return value ? "YES" : "NO";
  }

  /** Whether the session sees an object here: not if it is another session's. */
  static boolean shows(Placed<? extends CatalogObject> object) {
    Schema schema = object.schema();
    return !schema.isTemporary() || schema.name().equals(object.namespace().temporary());
  }

  static <T extends CatalogObject> List<Placed<T>> shown(List<Placed<T>> objects) {
    return objects.stream().filter(Standard::shows).toList();
  }
}
