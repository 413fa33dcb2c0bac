package dev.gannet.metadata;

import java.util.List;
import java.util.Optional;

/**
 * A record with an OID, which is never reused, and a name. It exists only while its parent does.
 * What any object may have, such as a {@link Comment}, is an object of its own under it.
 */
public interface CatalogObject {
  /** The parent of every database, and of what all databases share. */
  int CLUSTER = 0;

  /** The OID of the role {@code gannet}. */
  int SUPERUSER = 10;

  /** Lower OIDs are for what is built in. */
  int FIRST_OID = 16_384;

  /** No object has this OID or a higher one. */
  int END_OF_OIDS = 2_000_000_000;

  int oid();

  String name();

  /** The OID of the role that owns it, or 0 for a kind that has no owner of its own. */
  default int owner() {
    return 0;
  }

  /** The OID of the object that holds it. */
  int parent();

  ObjectKind kind();

  /** What is unique in its name space. An overloaded name adds its argument types. */
  default String key() {
    return name();
  }

  /** What it needs, other than its parent. */
  default List<Dependency> dependencies() {
    return List.of();
  }

  /** Objects that are components of this record, and change only when it is replaced. */
  default List<Part> parts() {
    return List.of();
  }

  /**
   * What is left when a part, column or default of it is dropped; nothing if it cannot lose that.
   */
  default Optional<CatalogObject> without(Address piece) {
    return Optional.empty();
  }

  /** Raises the error, if any, that keeps it from being stored in a catalog. */
  default void check(Catalog catalog) {}

  default Address address() {
    return Address.of(oid());
  }

  /** An object that has an OID and a name of its own, but is defined within another. */
  interface Part extends CatalogObject {
    /** The OID of the object that it is a part of. */
    int whole();
  }
}
