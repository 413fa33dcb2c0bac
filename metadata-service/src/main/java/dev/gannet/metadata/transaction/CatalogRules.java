package dev.gannet.metadata.transaction;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Dependency;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Applies edits to a catalog, or refuses them as PostgreSQL does and changes nothing. */
final class CatalogRules {
  private CatalogRules() {}

  /** Gives the notice for the client, if the edit has one. */
  static Optional<SqlError> apply(Edit edit, CatalogOverlay catalog) {
    switch (edit) {
      case Edit.Create(CatalogObject object) -> create(object, catalog);
      case Edit.Replace(CatalogObject old, CatalogObject replacement) ->
          replace(old, replacement, catalog);
      case Edit.CreateTogether group -> createTogether(group, catalog);
      case Edit.Write write -> checkWrite(write, catalog);
      case Edit.Drop drop -> {
        return new DropCascade(drop, catalog).apply();
      }
    }
    return Optional.empty();
  }

  static boolean exists(Address address, Catalog catalog) {
    return catalog.object(address.oid()).filter(address::isIn).isPresent();
  }

  private static void create(CatalogObject object, CatalogOverlay catalog) {
    if (catalog.object(object.oid()).isPresent()) {
      throw object.kind().nameSpace().duplicate(object.name());
    }
    store(object, catalog);
  }

  /** All are put in place before any is checked for what it needs. */
  private static void createTogether(Edit.CreateTogether group, CatalogOverlay catalog) {
    for (CatalogObject object : group.objects()) {
      if (catalog.object(object.oid()).isPresent()) {
        throw object.kind().nameSpace().duplicate(object.name());
      } else if (catalog.base().changedAfter(object.oid(), group.unchangedSince())) {
        throw changedConcurrently(object);
      }
      checkParent(object, catalog);
      checkNames(CatalogOverlay.withParts(object), catalog);
      catalog.put(object);
    }
    group.objects().forEach(object -> store(object, catalog));
  }

  private static void replace(
      CatalogObject old, CatalogObject replacement, CatalogOverlay catalog) {
    if (old.oid() != replacement.oid() || old instanceof CatalogObject.Part) {
      throw SqlError.internal("%s \"%s\" cannot be replaced in this way", old.kind(), old.name());
    } else if (!current(old, catalog).equals(old)) {
      throw changedConcurrently(old);
    } else if (old instanceof Table before && replacement instanceof Table after) {
      checkRetypes(before, after, catalog);
    }
    store(replacement, catalog);
  }

  private static void store(CatalogObject object, CatalogOverlay catalog) {
    checkParent(object, catalog);
    List<CatalogObject> family = CatalogOverlay.withParts(object);
    checkNames(family, catalog);
    object.check(catalog);
    for (CatalogObject member : family) {
      for (Dependency need : member.dependencies()) {
        Address on = need.on();
        if (on.oid() >= CatalogObject.FIRST_OID
            && !exists(on, catalog)
            && family.stream().noneMatch(on::isIn)) {
          throw SqlError.of(
              on.isWhole() ? SqlState.UNDEFINED_TABLE : SqlState.UNDEFINED_COLUMN,
              "something that %s \"%s\" depends on was concurrently dropped",
              member.kind(),
              member.name());
        }
      }
    }
    catalog.put(object);
  }

  private static void checkParent(CatalogObject object, Catalog catalog) {
    if (object.parent() != CatalogObject.CLUSTER && catalog.object(object.parent()).isEmpty()) {
      NameSpace parent = object instanceof Schema ? NameSpace.DATABASE : NameSpace.SCHEMA;
      throw SqlError.of(
          parent.undefinedState(),
          "what holds %s \"%s\" was concurrently dropped",
          object.kind(),
          object.name());
    }
  }

  /** The members of a family may take names from each other, as they all change at once. */
  private static void checkNames(List<CatalogObject> family, Catalog catalog) {
    int whole = family.getFirst().oid();
    Set<List<Object>> taken = new HashSet<>();
    for (CatalogObject member : family) {
      NameSpace space = member.kind().nameSpace();
      boolean free =
          catalog
              .child(member.parent(), space, member.key())
              .map(
                  holder -> holder instanceof CatalogObject.Part part ? part.whole() : holder.oid())
              .map(holder -> holder == whole)
              .orElse(true);
      if (!free || !taken.add(List.of(member.parent(), space, member.key()))) {
        throw space.duplicate(member.name());
      }
    }
  }

  /** A view has the types of the columns that it reads built into it. */
  private static void checkRetypes(Table before, Table after, Catalog catalog) {
    for (StoredColumn column : before.columns()) {
      if (after
          .column(column.id())
          .filter(now -> !now.type().isSameAs(column.type()))
          .isPresent()) {
        before.requireRetypable(column, catalog);
      }
    }
  }

  private static void checkWrite(Edit.Write write, Catalog catalog) {
    Table table = (Table) current(write.table(), catalog);
    if (table.schemaVersion() != write.table().schemaVersion()
        || !table.storages().contains(write.storage())) {
      throw changedConcurrently(table);
    }
  }

  private static CatalogObject current(CatalogObject object, Catalog catalog) {
    return catalog
        .object(object.oid())
        .orElseThrow(
            () ->
                object
                    .kind()
                    .nameSpace()
                    .undefined(object.name())
                    .detail("Another transaction dropped it."));
  }

  private static SqlError changedConcurrently(CatalogObject object) {
    return SqlError.of(
        SqlState.SERIALIZATION_FAILURE,
        "could not serialize access due to concurrent change of %s \"%s\"",
        object.kind(),
        object.name());
  }
}
