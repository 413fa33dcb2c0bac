package dev.gannet.metadata;

import java.util.List;

/**
 * What COMMENT ON says about its parent.
 *
 * @param column the id of the column that it is about, or 0
 */
public record Comment(int oid, int parent, int column, String text) implements CatalogObject {
  static String nameFor(int column) {
    return Integer.toString(column);
  }

  @Override
  public String name() {
    return nameFor(column);
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.COMMENT;
  }

  @Override
  public List<Dependency> dependencies() {
    return column == 0
        ? List.of()
        : List.of(Dependency.owned(oid, Address.ofColumn(parent, column)));
  }
}
