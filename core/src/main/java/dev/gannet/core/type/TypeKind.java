package dev.gannet.core.type;

import java.util.Arrays;
import java.util.Optional;

/** A type without its modifier. The OIDs are PostgreSQL's, and identify types in stored data. */
public enum TypeKind {
  BOOL(16, "bool", "boolean", 1, Representation.LONG),
  INT2(21, "int2", "smallint", 2, Representation.LONG),
  INT4(23, "int4", "integer", 4, Representation.LONG),
  INT8(20, "int8", "bigint", 8, Representation.LONG),
  FLOAT4(700, "float4", "real", 4, Representation.DOUBLE),
  FLOAT8(701, "float8", "double precision", 8, Representation.DOUBLE),
  NUMERIC(1700, "numeric", "numeric", -1, Representation.NUMERIC),
  BPCHAR(1042, "bpchar", "character", -1, Representation.BYTES),
  VARCHAR(1043, "varchar", "character varying", -1, Representation.BYTES),
  TEXT(25, "text", "text", -1, Representation.BYTES),
  DATE(1082, "date", "date", 4, Representation.LONG),
  TIMESTAMP(1114, "timestamp", "timestamp without time zone", 8, Representation.LONG),
  INTERVAL(1186, "interval", "interval", 16, Representation.INTERVAL),
  /** A quoted literal, NULL or parameter that has no type yet. None outlives binding. */
  UNKNOWN(705, "unknown", "unknown", -2, Representation.BYTES);

  private final int oid;
  private final String catalogName;
  private final String displayName;
  private final int wireLength;
  private final Representation representation;

  TypeKind(
      int oid,
      String catalogName,
      String displayName,
      int wireLength,
      Representation representation) {
    this.oid = oid;
    this.catalogName = catalogName;
    this.displayName = displayName;
    this.wireLength = wireLength;
    this.representation = representation;
  }

  public static Optional<TypeKind> ofOid(int oid) {
    return Arrays.stream(values()).filter(kind -> kind.oid == oid).findFirst();
  }

  public int oid() {
    return oid;
  }

  /** The name in {@code pg_type}. */
  public String catalogName() {
    return catalogName;
  }

  /** The name in messages. */
  public String displayName() {
    return displayName;
  }

  /** {@code pg_type.typlen}: negative where the length varies. */
  public int wireLength() {
    return wireLength;
  }

  public Representation representation() {
    return representation;
  }

  public boolean isInteger() {
    return this == INT2 || this == INT4 || this == INT8;
  }
}
