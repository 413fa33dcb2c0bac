package dev.gannet.metadata;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A rule about a table's rows. Writers enforce a CHECK from here, a key from its unique {@link
 * Index}, and NOT NULL from the column. A foreign key is only recorded.
 *
 * @param columns their ids; none for a CHECK
 * @param index the OID of a key's index, or of the index that a foreign key refers to; or 0
 * @param validated false after NOT VALID: older rows may break it
 */
public record Constraint(
    int oid,
    int table,
    String name,
    Constraint.Type type,
    List<Integer> columns,
    @Nullable StoredSql condition,
    int index,
    Constraint.@Nullable Reference reference,
    boolean validated)
    implements CatalogObject.Part {
  /** The SQL keywords. */
  public enum Type {
    NOT_NULL,
    CHECK,
    PRIMARY_KEY,
    UNIQUE,
    FOREIGN_KEY
  }

  /**
   * What a foreign key refers to.
   *
   * @param clauses its MATCH, ON UPDATE, ON DELETE and deferral, each by its keywords
   */
  public record Reference(int table, List<Integer> columns, Map<String, String> clauses) {
    public static final String MATCH = "MATCH";
    public static final String ON_UPDATE = "ON UPDATE";
    public static final String ON_DELETE = "ON DELETE";
    public static final String DEFERRABLE = "DEFERRABLE";
    public static final String INITIALLY_DEFERRED = "INITIALLY DEFERRED";
    public static final String NOT_ENFORCED = "NOT ENFORCED";

    /** In the order in which they are written. */
    public static final List<String> CLAUSES =
        List.of(MATCH, ON_UPDATE, ON_DELETE, DEFERRABLE, INITIALLY_DEFERRED, NOT_ENFORCED);
  }

  public boolean isKey() {
    return type == Type.PRIMARY_KEY || type == Type.UNIQUE;
  }

  @Override
  public int parent() {
    return table;
  }

  @Override
  public int whole() {
    return table;
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.CONSTRAINT;
  }

  @Override
  public List<Dependency> dependencies() {
    List<Dependency> all = new ArrayList<>();
    columns.forEach(column -> all.add(Dependency.owned(oid, Address.ofColumn(table, column))));
    if (condition != null) {
      condition.dependencies(address(), table).forEach(all::add);
    }
    if (reference != null) {
      for (int column : reference.columns()) {
        all.add(Dependency.normal(oid, Address.ofColumn(reference.table(), column)));
      }
      all.add(Dependency.normal(oid, Address.of(index)));
    }
    return all;
  }
}
