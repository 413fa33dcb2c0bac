package dev.gannet.metadata;

/** A set of schemas. */
public record Database(int oid, String name, int owner) implements CatalogObject {
  @Override
  public int parent() {
    return CLUSTER;
  }

  @Override
  public String kind() {
    return "database";
  }
}
