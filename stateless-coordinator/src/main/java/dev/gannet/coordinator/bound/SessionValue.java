package dev.gannet.coordinator.bound;

import dev.gannet.core.type.SqlType;

/**
 * A value that a query reads from its session, as a parameter, so that its plan can be reused.
 *
 * @param setting the name that {@code current_setting} was given, and otherwise empty
 */
public record SessionValue(Kind kind, String setting) {
  /** What to supply. */
  public enum Kind {
    TRANSACTION_START(SqlType.TIMESTAMPTZ),
    STATEMENT_START(SqlType.TIMESTAMPTZ),
    CURRENT_USER(SqlType.NAME),
    CURRENT_DATABASE(SqlType.NAME),
    CURRENT_SCHEMA(SqlType.NAME),
    VERSION(SqlType.TEXT),
    BACKEND_PID(SqlType.INT4),
    /** A setting as SHOW gives it; an unknown one is an error. */
    SETTING(SqlType.TEXT),
    /** A setting as SHOW gives it; an unknown one is NULL. */
    SETTING_OR_NULL(SqlType.TEXT);

    // These types have no parts that could change.
    @SuppressWarnings("ImmutableEnumChecker")
    private final SqlType type;

    Kind(SqlType type) {
      this.type = type;
    }
  }

  public static SessionValue of(Kind kind) {
    return new SessionValue(kind, "");
  }

  public SqlType type() {
    return kind.type;
  }
}
