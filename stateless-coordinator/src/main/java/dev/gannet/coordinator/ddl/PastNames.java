package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.History;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Finds what a name denotes in the past: the object that has the name now, as it was then; or, if
 * that did not exist yet, the one that had the name.
 */
public record PastNames(Namespace namespace, History.Past past) {
  public Table table(QualifiedName name) {
    Optional<CatalogObject> present = namespace.object(NameSpace.RELATION, name);
    present.ifPresent(object -> requireHistory(object, name));
    Namespace then =
        new Namespace(
            past,
            namespace.database(),
            namespace.searchPath(),
            namespace.temporary(),
            namespace.zone());
    Supplier<Optional<CatalogObject>> holder =
        () -> {
          Optional<CatalogObject> earlier = then.object(NameSpace.RELATION, name);
          if (earlier.isEmpty()) {
            // Beyond retention the error must not depend on what the collector has left of the
            // catalog.
            present.ifPresent(table -> past.requireRetained((Table) table));
          }
          return earlier;
        };
    CatalogObject found = find(present, holder, NameSpace.RELATION, name);
    requireHistory(found, name);
    return (Table) found;
  }

  Schema schema(QualifiedName name) {
    return find(
        namespace.schema(name.name()),
        () -> past.schema(namespace.database().oid(), name.name()),
        NameSpace.SCHEMA,
        name);
  }

  Database database(QualifiedName name) {
    return find(
        namespace.catalog().database(name.name()),
        () -> past.database(name.name()),
        NameSpace.DATABASE,
        name);
  }

  /** Refuses what has no rows of its own that could be kept. */
  public static void requireHistory(CatalogObject object, QualifiedName name) {
    if (!(object instanceof Table) || object.oid() < CatalogObject.FIRST_OID) {
      throw SqlError.of(SqlState.WRONG_OBJECT_TYPE, "\"%s\" has no history", object.name())
          .detail("Only stored tables can be read as of an earlier time.")
          .at(name.position());
    }
  }

  private <T extends CatalogObject> T find(
      Optional<T> present, Supplier<Optional<T>> holder, NameSpace space, QualifiedName name) {
    return present
        .flatMap(object -> past.object(object.oid(), classOf(object)))
        .or(holder)
        .orElseThrow(
            () ->
                SqlError.of(
                        space.undefinedState(),
                        "%s \"%s\" %s",
                        space,
                        name,
                        present.isPresent() ? "did not exist at that time" : "does not exist")
                    .at(name.position()));
  }

  @SuppressWarnings("unchecked") // An object's class is a subclass of its static type.
  private static <T> Class<T> classOf(T object) {
    return (Class<T>) object.getClass();
  }
}
