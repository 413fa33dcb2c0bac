package dev.gannet.metadata;

/**
 * An object, one of its columns, or one column's default.
 *
 * @param column a column's id, or 0 for the whole object
 */
public record Address(int oid, int column, boolean isDefault) {
  public static Address of(int oid) {
    return new Address(oid, 0, false);
  }

  public static Address ofColumn(int relation, int column) {
    return new Address(relation, column, false);
  }

  public static Address ofDefault(int table, int column) {
    return new Address(table, column, true);
  }

  public boolean isWhole() {
    return column == 0;
  }

  /** Whether dropping this takes the other with it. */
  public boolean contains(Address other) {
    return oid == other.oid
        && (isWhole() || (column == other.column && (!isDefault || other.isDefault)));
  }

  /** Whether it is this object, or a column that the object has. */
  public boolean isIn(CatalogObject object) {
    return object.oid() == oid
        && (isWhole()
            || (object instanceof SchemaObject relation && relation.column(column).isPresent()));
  }
}
