package dev.gannet.coordinator.system;

import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Schema;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A stored catalog, with the system schemas and their tables added to one of its databases. */
public record SystemCatalog(Catalog stored, SystemTables tables, int database) implements Catalog {
  @Override
  public Optional<CatalogObject> object(int oid) {
    return tables
        .definition(oid)
        .map(CatalogObject.class::cast)
        .or(() -> schemas().filter(schema -> schema.oid() == oid).findFirst())
        .or(() -> stored.object(oid));
  }

  @Override
  public Optional<CatalogObject> child(int parent, NameSpace space, String name) {
    if (SystemSchema.has(parent)) {
      return Optional.ofNullable(space == NameSpace.RELATION ? tables.in(parent).get(name) : null);
    }
    return schemas()
        .filter(
            schema -> parent == database && space == NameSpace.SCHEMA && schema.name().equals(name))
        .findFirst()
        .or(() -> stored.child(parent, space, name));
  }

  @Override
  public List<CatalogObject> children(int parent) {
    if (SystemSchema.has(parent)) {
      return List.copyOf(tables.in(parent).values());
    } else if (parent != database) {
      return stored.children(parent);
    }
    return Stream.concat(schemas(), stored.children(parent).stream())
        .sorted(Comparator.comparing(CatalogObject::name))
        .toList();
  }

  @Override
  public List<CatalogObject> dependents(int oid) {
    return stored.dependents(oid);
  }

  private Stream<CatalogObject> schemas() {
    return Arrays.stream(SystemSchema.values())
        .map(
            schema ->
                new Schema(schema.oid(), database, schema.sqlName(), CatalogObject.SUPERUSER));
  }
}
