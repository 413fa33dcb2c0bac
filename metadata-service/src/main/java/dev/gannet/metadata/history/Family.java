package dev.gannet.metadata.history;

import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** An object with all that is cloned or undropped along with it. */
final class Family {
  private Family() {}

  /**
   * The object first, and parents before their children. Parts are within their wholes, and what is
   * temporary is left out.
   */
  static List<CatalogObject> of(CatalogObject root, Catalog catalog) {
    List<CatalogObject> members = new ArrayList<>();
    add(root, catalog, members);
    if (root instanceof Table) {
      for (CatalogObject dependent : catalog.dependents(root.oid())) {
        if (dependent instanceof Sequence) {
          add(dependent, catalog, members);
        }
      }
    }
    if (root instanceof Table table) {
      // An index's comment is under the index, which is under the schema.
      table.indexes().forEach(index -> add(index, catalog, members));
    }
    return members;
  }

  private static void add(CatalogObject object, Catalog catalog, List<CatalogObject> members) {
    if (object instanceof Schema schema && schema.isTemporary()) {
      return;
    } else if (!(object instanceof CatalogObject.Part)) {
      members.add(object);
    }
    // A part exists only once its whole does, so what is under it comes after.
    catalog.children(object.oid()).stream()
        .sorted(Comparator.comparing(child -> child instanceof CatalogObject.Part))
        .forEach(child -> add(child, catalog, members));
  }
}
