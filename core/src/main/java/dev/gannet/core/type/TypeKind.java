package dev.gannet.core.type;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A type without its modifier and its parts. The OIDs are PostgreSQL's, and identify types in
 * stored data. In a function's signature, a kind with parts stands for any type of that kind.
 */
public enum TypeKind {
  BOOL(16, 1000, "bool", "boolean", 1, Representation.LONG),
  INT2(21, 1005, "int2", "smallint", 2, Representation.LONG),
  INT4(23, 1007, "int4", "integer", 4, Representation.LONG),
  INT8(20, 1016, "int8", "bigint", 8, Representation.LONG),
  OID(26, 1028, "oid", "oid", 4, Representation.LONG),
  FLOAT4(700, 1021, "float4", "real", 4, Representation.DOUBLE),
  FLOAT8(701, 1022, "float8", "double precision", 8, Representation.DOUBLE),
  NUMERIC(1700, 1231, "numeric", "numeric", -1, Representation.NUMERIC),
  BPCHAR(1042, 1014, "bpchar", "character", -1, Representation.BYTES),
  VARCHAR(1043, 1015, "varchar", "character varying", -1, Representation.BYTES),
  TEXT(25, 1009, "text", "text", -1, Representation.BYTES),
  NAME(19, 1003, "name", "name", 64, Representation.BYTES),
  /** One byte, held as no bytes if it is zero. */
  CHAR(18, 1002, "char", "\"char\"", 1, Representation.BYTES),
  BYTEA(17, 1001, "bytea", "bytea", -1, Representation.BYTES),
  /** Held as its 16 bytes. */
  UUID(2950, 2951, "uuid", "uuid", 16, Representation.BYTES),
  DATE(1082, 1182, "date", "date", 4, Representation.LONG),
  /** Microseconds from midnight. */
  TIME(1083, 1183, "time", "time without time zone", 8, Representation.LONG),
  /** The time in UTC and the offset, packed so that the numbers order as the values do. */
  TIMETZ(1266, 1270, "timetz", "time with time zone", 12, Representation.LONG),
  TIMESTAMP(1114, 1115, "timestamp", "timestamp without time zone", 8, Representation.LONG),
  /** Held as the timestamp in UTC. */
  TIMESTAMPTZ(1184, 1185, "timestamptz", "timestamp with time zone", 8, Representation.LONG),
  INTERVAL(1186, 1187, "interval", "interval", 16, Representation.INTERVAL),
  /** Held as the text that was given. */
  JSON(114, 199, "json", "json", -1, Representation.BYTES),
  /** Held as the text that it is written as: keys sorted and unique, spacing regular. */
  JSONB(3802, 3807, "jsonb", "jsonb", -1, Representation.BYTES),
  /** Held as the text that it is written as. */
  JSONPATH(4072, 4073, "jsonpath", "jsonpath", -1, Representation.BYTES),
  // These are held as an ObjectReference.
  REGCLASS(2205, 2210, "regclass", "regclass", 4, Representation.BYTES),
  REGTYPE(2206, 2211, "regtype", "regtype", 4, Representation.BYTES),
  REGPROC(24, 1008, "regproc", "regproc", 4, Representation.BYTES),
  REGPROCEDURE(2202, 2207, "regprocedure", "regprocedure", 4, Representation.BYTES),
  REGNAMESPACE(4089, 4090, "regnamespace", "regnamespace", 4, Representation.BYTES),
  REGROLE(4096, 4097, "regrole", "regrole", 4, Representation.BYTES),
  /** Held as an array whose subscripts start at zero. */
  INT2VECTOR(22, 1006, "int2vector", "int2vector", -1, Representation.BYTES),
  OIDVECTOR(30, 1013, "oidvector", "oidvector", -1, Representation.BYTES),
  /** Held as {@link ArrayValue} writes it. */
  ARRAY(2277, 0, "anyarray", "anyarray", -1, Representation.BYTES),
  /** Held as {@link RowValue} writes it. */
  ROW(2249, 2287, "record", "record", -1, Representation.BYTES),
  /** Held as its label. */
  ENUM(3500, 0, "anyenum", "anyenum", 4, Representation.BYTES),
  /** The result of a function that has none, held as no bytes. */
  VOID(2278, 0, "void", "void", 4, Representation.BYTES),
  /**
   * A quoted literal, NULL or parameter that has no type yet. None outlives binding. In a signature
   * it takes any type as it is.
   */
  UNKNOWN(705, 0, "unknown", "unknown", -2, Representation.BYTES),

  // The rest stand only in signatures, where they mean what they do in PostgreSQL.
  ANYELEMENT(2283, "anyelement", "anyelement"),
  ANYNONARRAY(2776, "anynonarray", "anynonarray"),
  ANYCOMPATIBLE(5077, "anycompatible", "anycompatible"),
  ANYCOMPATIBLEARRAY(5078, "anycompatiblearray", "anycompatiblearray"),
  TEXT_ARRAY(1009, "_text", "text[]"),
  NAME_ARRAY(1003, "_name", "name[]"),
  INT4_ARRAY(1007, "_int4", "integer[]"),
  FLOAT8_ARRAY(1022, "_float8", "double precision[]"),
  INTERVAL_ARRAY(1187, "_interval", "interval[]");

  private final int oid;
  private final int arrayOid;
  private final String catalogName;
  private final String displayName;
  private final int wireLength;
  private final Representation representation;

  TypeKind(int oid, String catalogName, String displayName) {
    this(oid, 0, catalogName, displayName, -1, Representation.BYTES);
  }

  TypeKind(
      int oid,
      int arrayOid,
      String catalogName,
      String displayName,
      int wireLength,
      Representation representation) {
    this.oid = oid;
    this.arrayOid = arrayOid;
    this.catalogName = catalogName;
    this.displayName = displayName;
    this.wireLength = wireLength;
    this.representation = representation;
  }

  public static Optional<TypeKind> ofOid(int oid) {
    return Arrays.stream(values()).filter(kind -> kind.oid == oid).findFirst();
  }

  /** The kinds that make a type by themselves and that a column can have. */
  public static List<TypeKind> plain() {
    return Arrays.stream(values()).filter(kind -> kind.arrayOid != 0 && kind != ROW).toList();
  }

  public int oid() {
    return oid;
  }

  /** The OID of an array of it, or 0 if there is none. */
  public int arrayOid() {
    return arrayOid;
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

  /** Whether it is one of the character types, whose values are their own text. */
  public boolean isText() {
    return this == TEXT || this == VARCHAR || this == BPCHAR || this == NAME;
  }

  /** Whether a call's arguments decide which type it stands for in a signature. */
  public boolean isPolymorphic() {
    return switch (this) {
      case ARRAY, ROW, ENUM, ANYELEMENT, ANYNONARRAY, ANYCOMPATIBLE, ANYCOMPATIBLEARRAY -> true;
      default -> false;
    };
  }

  /** Whether its values are {@link ObjectReference}s. */
  public boolean isReference() {
    return catalogName.startsWith("reg");
  }
}
