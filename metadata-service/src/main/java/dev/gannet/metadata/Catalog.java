package dev.gannet.metadata;

import java.util.List;
import java.util.Optional;

/** The catalog at one moment. Lists are in the order of names. */
public interface Catalog {
  Optional<CatalogObject> object(int oid);

  /** The object of this name directly under a parent. */
  Optional<CatalogObject> child(int parent, String name);

  List<CatalogObject> children(int parent);

  /** The views that name this table or view, in the order of their OIDs. */
  List<View> dependents(int oid);

  default Optional<Database> database(String name) {
    return child(CatalogObject.CLUSTER, name).map(Database.class::cast);
  }

  default Optional<Schema> schema(int database, String name) {
    return child(database, name).map(Schema.class::cast);
  }

  default Optional<SchemaObject> relation(int schema, String name) {
    return child(schema, name).map(SchemaObject.class::cast);
  }
}
