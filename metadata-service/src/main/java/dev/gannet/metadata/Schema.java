package dev.gannet.metadata;

/** A set of tables and views. */
public record Schema(int oid, int database, String name, int owner) implements CatalogObject {
  @Override
  public int parent() {
    return database;
  }

  @Override
  public String kind() {
    return "schema";
  }
}
