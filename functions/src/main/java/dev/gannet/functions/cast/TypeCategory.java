package dev.gannet.functions.cast;

import dev.gannet.core.type.TypeKind;

/** PostgreSQL's {@code typcategory}, which guides the choice of overloads and of common types. */
public enum TypeCategory {
  BOOLEAN,
  NUMERIC,
  STRING,
  DATETIME,
  TIMESPAN,
  ARRAY,
  COMPOSITE,
  ENUM,
  USER,
  INTERNAL,
  PSEUDO,
  UNKNOWN;

  public static TypeCategory of(TypeKind kind) {
    return switch (kind) {
      case BOOL -> BOOLEAN;
      case INT2, INT4, INT8, OID, FLOAT4, FLOAT8, NUMERIC -> NUMERIC;
      case REGCLASS, REGTYPE, REGPROC, REGPROCEDURE, REGNAMESPACE, REGROLE -> NUMERIC;
      case BPCHAR, VARCHAR, TEXT, NAME -> STRING;
      case DATE, TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ -> DATETIME;
      case INTERVAL -> TIMESPAN;
      case ARRAY,
          INT2VECTOR,
          OIDVECTOR,
          TEXT_ARRAY,
          NAME_ARRAY,
          INT4_ARRAY,
          FLOAT8_ARRAY,
          INTERVAL_ARRAY ->
          ARRAY;
      case ROW -> COMPOSITE;
      case ENUM -> ENUM;
      case BYTEA, UUID, JSON, JSONB, JSONPATH -> USER;
      case CHAR -> INTERNAL;
      case VOID, ANYELEMENT, ANYNONARRAY, ANYCOMPATIBLE, ANYCOMPATIBLEARRAY -> PSEUDO;
      case UNKNOWN -> UNKNOWN;
    };
  }

  /** Whether the type wins ties within its category. */
  public static boolean isPreferred(TypeKind kind) {
    return switch (kind) {
      case BOOL, FLOAT8, OID, TEXT, TIMESTAMPTZ, INTERVAL -> true;
      default -> false;
    };
  }
}
