package dev.gannet.coordinator.pgcatalog;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.deparse.Deparser;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Schema;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An object of the session's database, and the view of the catalog in which it was found. */
record Placed<T extends CatalogObject>(Namespace namespace, T object) {
  static List<Placed<Schema>> schemas(Namespace namespace) {
    return namespace.catalog().children(namespace.database().oid(), Schema.class).stream()
        .map(schema -> new Placed<>(namespace, schema))
        .toList();
  }

  /** The objects of a class in all schemas. */
  static <T extends CatalogObject> List<Placed<T>> all(Namespace namespace, Class<T> type) {
    return schemas(namespace).stream().flatMap(schema -> schema.children(type)).toList();
  }

  /** Everything that has a row in {@code pg_class}. */
  static List<Placed<CatalogObject>> relations(Namespace namespace) {
    return all(namespace, CatalogObject.class).stream()
        .filter(
            placed ->
                placed.object.kind().nameSpace() == NameSpace.RELATION
                    || PgType.isComposite(placed.object))
        .toList();
  }

  static List<Placed<Constraint>> constraints(Namespace namespace) {
    return all(namespace, CatalogObject.class).stream()
        .flatMap(
            whole ->
                whole.object.parts().stream()
                    .filter(Constraint.class::isInstance)
                    .map(part -> whole.beside((Constraint) part)))
        .toList();
  }

  <C extends CatalogObject> Stream<Placed<C>> children(Class<C> type) {
    return namespace.catalog().children(oid(), type).stream().map(this::beside);
  }

  <C extends CatalogObject> Placed<C> beside(C other) {
    return new Placed<>(namespace, other);
  }

  /** Another object, which must exist. */
  <C extends CatalogObject> Placed<C> find(int oid, Class<C> type) {
    return beside(namespace.catalog().object(oid, type).orElseThrow());
  }

  <C> Optional<C> as(Class<C> type) {
    return Optional.of(object).filter(type::isInstance).map(type::cast);
  }

  int oid() {
    return object.oid();
  }

  String name() {
    return object.name();
  }

  int parent() {
    return object.parent();
  }

  String database() {
    return namespace.database().name();
  }

  /** The table that it is a part of, or else itself. */
  CatalogObject whole() {
    return object instanceof CatalogObject.Part part
        ? find(part.whole(), CatalogObject.class).object
        : object;
  }

  Schema schema() {
    return find(whole().parent(), Schema.class).object;
  }

  String schemaName() {
    return schema().name();
  }

  int owner() {
    return whole().owner();
  }

  String ownerName() {
    return find(owner(), CatalogObject.class).name();
  }

  Deparser deparser() {
    return new Deparser(namespace, false);
  }
}
