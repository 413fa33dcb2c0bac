package dev.gannet.metadata;

import java.util.List;
import java.util.Optional;

/** The catalog at one moment. */
public interface Catalog {
  Optional<CatalogObject> object(int oid);

  /** The object with this {@link CatalogObject#key} directly under a parent. */
  Optional<CatalogObject> child(int parent, NameSpace space, String key);

  /** The objects of every kind directly under a parent, in the order of their names. */
  List<CatalogObject> children(int parent);

  /** The objects that depend on one, or on a column of it, in the order of their OIDs. */
  List<CatalogObject> dependents(int oid);

  default <T> Optional<T> object(int oid, Class<T> type) {
    return object(oid).filter(type::isInstance).map(type::cast);
  }

  default <T> List<T> children(int parent, Class<T> type) {
    return children(parent).stream().filter(type::isInstance).map(type::cast).toList();
  }

  default Optional<Database> database(String name) {
    return child(CatalogObject.CLUSTER, NameSpace.DATABASE, name).map(Database.class::cast);
  }

  default Optional<Schema> schema(int database, String name) {
    return child(database, NameSpace.SCHEMA, name).map(Schema.class::cast);
  }

  /** The table or view of a name. An index or a sequence may have the name instead. */
  default Optional<SchemaObject> relation(int schema, String name) {
    return child(schema, NameSpace.RELATION, name)
        .filter(SchemaObject.class::isInstance)
        .map(SchemaObject.class::cast);
  }

  default Optional<Comment> comment(Address on) {
    return child(on.oid(), NameSpace.COMMENT, Comment.nameFor(on.column()))
        .map(Comment.class::cast);
  }
}
