package dev.gannet.metadata;

/**
 * Where a column's value comes from when a statement gives none.
 *
 * @param expression for an identity column, the call of {@code nextval} on its sequence
 * @param virtual whether a generated column was declared VIRTUAL; it is stored all the same
 */
public record ColumnDefault(ColumnDefault.Kind kind, StoredSql expression, boolean virtual) {
  public ColumnDefault(Kind kind, StoredSql expression) {
    this(kind, expression, false);
  }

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
