package dev.gannet.metadata;

/**
 * Where a column's value comes from when a statement gives none.
 *
 * @param expression for an identity column, the call of {@code nextval} on its sequence
 */
public record ColumnDefault(ColumnDefault.Kind kind, StoredSql expression) {
  /** Whether a statement may give a value. */
  public enum Kind {
    DEFAULT,
    IDENTITY_BY_DEFAULT,
    /** Only with OVERRIDING SYSTEM VALUE. */
    IDENTITY_ALWAYS,
    /** Never: it is computed from the row's other columns, and stored. */
    GENERATED
  }

  public boolean isIdentity() {
    return kind == Kind.IDENTITY_BY_DEFAULT || kind == Kind.IDENTITY_ALWAYS;
  }

  public boolean isGenerated() {
    return kind == Kind.GENERATED;
  }
}
