package dev.gannet.coordinator.pgcatalog;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.View;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The OIDs of the catalogs that list objects, by which other catalogs say what an OID is of. */
final class Catalogs {
  static final int PG_TYPE = 1247;
  static final int PG_PROC = 1255;
  static final int PG_CLASS = 1259;
  static final int PG_AUTHID = 1260;
  static final int PG_DATABASE = 1262;
  static final int PG_ATTRDEF = 2604;
  static final int PG_CONSTRAINT = 2606;
  static final int PG_NAMESPACE = 2615;
  static final int PG_REWRITE = 2618;
  static final int PG_EXTENSION = 3079;

  /** The schema {@code gannet} is shown as a built-in extension's, so that dumps leave it out. */
  static final int OWN_EXTENSION = 12_997;

  private static final int FIRST_VIEW_OID = 12_000;

  private Catalogs() {}

  /** The catalog that lists an object, or 0 if PostgreSQL has none for its kind. */
  static int of(CatalogObject object) {
    return switch (object.kind().nameSpace()) {
      case DATABASE -> PG_DATABASE;
      case SCHEMA -> PG_NAMESPACE;
      case RELATION -> PG_CLASS;
      case CONSTRAINT -> PG_CONSTRAINT;
      case ROLE -> PG_AUTHID;
      case TYPE -> PG_TYPE;
      case FUNCTION -> PG_PROC;
      default -> 0;
    };
  }

  /** A default has no OID of its own, so it is given one from the upper half of the range. */
  static long defaultOid(int table, int column) {
    return (1L << 31) + ((long) table * (SchemaObject.MAX_COLUMNS + 1) + column) % (1L << 31);
  }

  /** A table of {@code pg_catalog} with a row for each of some objects. */
  static <T> SystemTable<T> table(int oid, String name, Function<Namespace, List<T>> objects) {
    return SystemTable.over(oid, SystemSchema.PG_CATALOG, name, objects);
  }

  /** Options as catalogs show them, or null if there are none. */
  static @Nullable List<String> assignments(Map<String, String> options) {
    return options.isEmpty()
        ? null
        : new TreeMap<>(options)
            .entrySet().stream().map(option -> option.getKey() + "=" + option.getValue()).toList();
  }

  /**
   * Whether clients see a relation as a view, as they do each system table but the catalogs proper.
   */
  static boolean isView(CatalogObject relation) {
    return relation instanceof View
        || (relation.oid() >= FIRST_VIEW_OID && SystemTable.isSystem(relation.oid()));
  }
}
