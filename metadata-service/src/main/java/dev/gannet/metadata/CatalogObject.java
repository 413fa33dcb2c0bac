package dev.gannet.metadata;

/** Something with an OID, which is never reused, and a name that is unique under its parent. */
public sealed interface CatalogObject permits Database, Schema, SchemaObject {
  /** The parent of every database. */
  int CLUSTER = 0;

  /** The OID of the role {@code gannet}. */
  int SUPERUSER = 10;

  int oid();

  String name();

  /** The OID of the role that owns it. */
  int owner();

  /** The OID of the object that holds it. */
  int parent();

  /** The word for it in messages, such as "table". */
  String kind();
}
