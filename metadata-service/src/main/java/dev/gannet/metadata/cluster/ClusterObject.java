package dev.gannet.metadata.cluster;

import dev.gannet.metadata.CatalogEdits;
import dev.gannet.metadata.CatalogObject;
import java.util.List;

/** An object that belongs to no database. */
public interface ClusterObject extends CatalogObject {
  @Override
  default int parent() {
    return CLUSTER;
  }

  /** Whether the first start made it. */
  default boolean isBuiltIn() {
    return oid() < FIRST_OID;
  }

  /** Creates the objects that every cluster starts with. */
  static void createBuiltIns(CatalogEdits catalog) {
    List.<ClusterObject>of(ResourceQueue.ROOT, ResourceQueue.DEFAULT, Role.FIRST, Warehouse.DEFAULT)
        .forEach(catalog::create);
  }
}
