package dev.gannet.functions.cast;

import dev.gannet.core.type.TypeKind;

/** PostgreSQL's {@code typcategory}, which guides the choice of overloads and of common types. */
public enum TypeCategory {
  BOOLEAN,
  NUMERIC,
  STRING,
  DATETIME,
  TIMESPAN,
  UNKNOWN;

  public static TypeCategory of(TypeKind kind) {
    return switch (kind) {
      case BOOL -> BOOLEAN;
      case INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC -> NUMERIC;
      case BPCHAR, VARCHAR, TEXT -> STRING;
      case DATE, TIMESTAMP -> DATETIME;
      case INTERVAL -> TIMESPAN;
      case UNKNOWN -> UNKNOWN;
    };
  }

  /** Whether the type wins ties within its category. Among dates that is timestamptz alone. */
  public static boolean isPreferred(TypeKind kind) {
    return switch (kind) {
      case BOOL, FLOAT8, TEXT, INTERVAL -> true;
      case INT2, INT4, INT8, FLOAT4, NUMERIC, BPCHAR, VARCHAR, DATE, TIMESTAMP, UNKNOWN -> false;
    };
  }
}
