package dev.gannet.coordinator.bound;

import dev.gannet.core.type.SqlType;

/**
 * A value that a query reads from its session, as a parameter, so that its plan can be reused.
 *
 * @param setting the name that {@code current_setting} was given, and otherwise empty
 */
public record SessionValue(Kind kind, String setting) {
  /** What to supply. Times are those of the transaction's start, in the session's time zone. */
  public enum Kind {
    CURRENT_DATE(SqlType.DATE),
    LOCAL_TIMESTAMP(SqlType.TIMESTAMP),
    CURRENT_USER(SqlType.TEXT),
    CURRENT_DATABASE(SqlType.TEXT),
    CURRENT_SCHEMA(SqlType.TEXT),
    VERSION(SqlType.TEXT),
    BACKEND_PID(SqlType.INT4),
    /** A setting as SHOW gives it; an unknown one is an error. */
    SETTING(SqlType.TEXT),
    /** A setting as SHOW gives it; an unknown one is NULL. */
    SETTING_OR_NULL(SqlType.TEXT);

    // SqlType is a record of an enum and an int.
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
