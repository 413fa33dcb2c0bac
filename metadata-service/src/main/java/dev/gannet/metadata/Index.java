package dev.gannet.metadata;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An index's definition; no structure is built. Writers enforce the unique ones.
 *
 * @param included the ids of the columns of INCLUDE
 * @param predicate the WHERE of a partial index
 * @param constraint the OID of the key that it serves, whose name it shares; or 0
 */
public record Index(
    int oid,
    int schema,
    String name,
    int table,
    String method,
    boolean unique,
    boolean nullsNotDistinct,
    List<Index.Key> keys,
    List<Integer> included,
    @Nullable StoredSql predicate,
    int constraint)
    implements CatalogObject.Part {
  public static final String BTREE = "btree";

  /**
   * A column, by its id; or, with the id 0, an expression.
   *
   * @param operatorClass as it was written, if it was
   */
  public record Key(
      int column,
      @Nullable StoredSql expression,
      @Nullable String operatorClass,
      boolean descending,
      boolean nullsFirst) {
    public static Key of(int column) {
      return new Key(column, null, null, false, false);
    }
  }

  /** The ids of its keys' columns, with 0 for each expression. */
  public List<Integer> keyColumns() {
    return keys.stream().map(Key::column).toList();
  }

  /** Whether it makes some columns unique in the whole table. */
  public boolean isPlainKey() {
    return unique && expressions().findAny().isEmpty();
  }

  /** Those of its keys, and its predicate. */
  public Stream<StoredSql> expressions() {
    return Stream.concat(
        keys.stream().flatMap(key -> Stream.ofNullable(key.expression())),
        Stream.ofNullable(predicate));
  }

  @Override
  public int parent() {
    return schema;
  }

  @Override
  public int whole() {
    return table;
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.INDEX;
  }

  @Override
  public List<Dependency> dependencies() {
    if (constraint != 0) {
      // A key goes with any of its index's columns, and takes the index along.
      return List.of(new Dependency(address(), Address.of(constraint), Dependency.Kind.INTERNAL));
    }
    return Stream.concat(
            Stream.concat(keyColumns().stream(), included.stream())
                .map(column -> Dependency.owned(oid, Address.ofColumn(table, column)))
                .filter(dependency -> !dependency.on().isWhole()),
            expressions().flatMap(sql -> sql.dependencies(address(), table)))
        .toList();
  }
}
