package dev.gannet.core.type;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A logical type. Every value of a type with a modifier has been fitted to that modifier. A type
 * says all that is needed to compute with its values, so that no executor asks the catalog.
 *
 * @param modifier PostgreSQL's {@code typmod}, in its encoding; an array has that of its element
 * @param parts present for an array, a row and an enum
 * @param domain the domain that it is, in which case the rest describes the domain's base type
 */
public record SqlType(
    TypeKind kind, int modifier, @Nullable TypeParts parts, @Nullable UserType domain) {
  public static final int NO_MODIFIER = -1;

  public static final SqlType BOOL = of(TypeKind.BOOL);
  public static final SqlType INT2 = of(TypeKind.INT2);
  public static final SqlType INT4 = of(TypeKind.INT4);
  public static final SqlType INT8 = of(TypeKind.INT8);
  public static final SqlType OID = of(TypeKind.OID);
  public static final SqlType FLOAT4 = of(TypeKind.FLOAT4);
  public static final SqlType FLOAT8 = of(TypeKind.FLOAT8);
  public static final SqlType NUMERIC = of(TypeKind.NUMERIC);
  public static final SqlType BPCHAR = of(TypeKind.BPCHAR);
  public static final SqlType VARCHAR = of(TypeKind.VARCHAR);
  public static final SqlType TEXT = of(TypeKind.TEXT);
  public static final SqlType NAME = of(TypeKind.NAME);
  public static final SqlType CHAR = of(TypeKind.CHAR);
  public static final SqlType BYTEA = of(TypeKind.BYTEA);
  public static final SqlType UUID = of(TypeKind.UUID);
  public static final SqlType DATE = of(TypeKind.DATE);
  public static final SqlType TIME = of(TypeKind.TIME);
  public static final SqlType TIMETZ = of(TypeKind.TIMETZ);
  public static final SqlType TIMESTAMP = of(TypeKind.TIMESTAMP);
  public static final SqlType TIMESTAMPTZ = of(TypeKind.TIMESTAMPTZ);
  public static final SqlType INTERVAL = of(TypeKind.INTERVAL);
  public static final SqlType JSON = of(TypeKind.JSON);
  public static final SqlType JSONB = of(TypeKind.JSONB);
  public static final SqlType UNKNOWN = of(TypeKind.UNKNOWN);

  /** PostgreSQL adds the size of a length word to the modifiers of text and numeric types. */
  private static final int HEADER = 4;

  public SqlType(TypeKind kind, int modifier) {
    this(kind, modifier, null, null);
  }

  /** The type that a kind makes by itself, or that it stands for in a signature. */
  public static SqlType of(TypeKind kind) {
    return switch (kind) {
      case TEXT_ARRAY -> TEXT.array();
      case NAME_ARRAY -> NAME.array();
      case INT4_ARRAY -> INT4.array();
      case FLOAT8_ARRAY -> FLOAT8.array();
      case INTERVAL_ARRAY -> INTERVAL.array();
      default -> new SqlType(kind, NO_MODIFIER);
    };
  }

  /** The built-in type, or array of one, that has an OID. */
  public static Optional<SqlType> ofOid(int oid) {
    return TypeKind.plain().stream()
        .filter(kind -> kind.oid() == oid || kind.arrayOid() == oid)
        .findFirst()
        .map(kind -> kind.oid() == oid ? of(kind) : of(kind).array());
  }

  public static SqlType numeric(int precision, int scale) {
    return new SqlType(TypeKind.NUMERIC, ((precision << 16) | (scale & 0x7ff)) + HEADER);
  }

  public static SqlType character(int length) {
    return new SqlType(TypeKind.BPCHAR, length + HEADER);
  }

  public static SqlType varchar(int length) {
    return new SqlType(TypeKind.VARCHAR, length + HEADER);
  }

  /** An anonymous row type. */
  public static SqlType row(List<String> names, List<SqlType> types) {
    return of(TypeKind.ROW, new TypeParts.Fields(List.copyOf(names), List.copyOf(types), null));
  }

  public static SqlType of(TypeKind kind, TypeParts parts) {
    return new SqlType(kind, NO_MODIFIER, parts, null);
  }

  /** An array of this type. An array of arrays is the same type, with one more dimension. */
  public SqlType array() {
    return kind == TypeKind.ARRAY
        ? base()
        : new SqlType(TypeKind.ARRAY, modifier, new TypeParts.Element(this), null);
  }

  public boolean isArray() {
    return kind == TypeKind.ARRAY || kind == TypeKind.INT2VECTOR || kind == TypeKind.OIDVECTOR;
  }

  /** The type of an array's elements. */
  public SqlType element() {
    return switch (kind) {
      case INT2VECTOR -> INT2;
      case OIDVECTOR -> OID;
      default -> ((TypeParts.Element) requireNonNull(parts)).type();
    };
  }

  /** A row's fields. */
  public TypeParts.Fields fields() {
    return (TypeParts.Fields) requireNonNull(parts);
  }

  /** An enum's labels, in their order. */
  public List<String> labels() {
    return ((TypeParts.Labels) requireNonNull(parts)).labels();
  }

  /** Who it is in the catalog, unless it is built in or an array. */
  public @Nullable UserType identity() {
    return domain != null
        ? domain
        : switch (parts) {
          case TypeParts.Fields fields -> fields.identity();
          case TypeParts.Labels labels -> labels.identity();
          case TypeParts.Element _ -> null;
          case null -> null;
        };
  }

  /** Its OID in {@code pg_type}. A client is told that of its {@link #base}. */
  public int oid() {
    UserType user = identity();
    if (user == null && parts instanceof TypeParts.Element(SqlType element)) {
      UserType ofElement = element.identity();
      return ofElement != null ? ofElement.arrayOid() : element.kind.arrayOid();
    }
    return user != null ? user.oid() : kind.oid();
  }

  /** Whether another is this type, though perhaps from before it was renamed or gained a label. */
  public boolean isSameAs(SqlType other) {
    return oid() == other.oid() && modifier == other.modifier;
  }

  /** The base type of a domain; any other type itself. */
  public SqlType base() {
    return domain == null ? this : new SqlType(kind, modifier, parts, null);
  }

  public boolean hasModifier() {
    return modifier != NO_MODIFIER;
  }

  /** The type without a modifier or a domain, as functions take it. */
  public SqlType withoutModifier() {
    if (parts instanceof TypeParts.Element(SqlType element)) {
      return element.withoutModifier().array();
    }
    return hasModifier() || domain != null ? new SqlType(kind, NO_MODIFIER, parts, null) : this;
  }

  public Representation representation() {
    return kind.representation();
  }

  /** The declared length of a {@code char(n)} or {@code varchar(n)}, in characters. */
  public int length() {
    return modifier - HEADER;
  }

  /** The declared precision of a {@code numeric(p, s)}. */
  public int precision() {
    return (modifier - HEADER) >>> 16;
  }

  /** The declared scale of a {@code numeric(p, s)}, which may be negative. */
  public int scale() {
    return (((modifier - HEADER) & 0x7ff) ^ 1024) - 1024;
  }

  /** Whether values hold trailing spaces that comparisons must ignore. */
  public boolean holdsPadding() {
    return kind == TypeKind.BPCHAR && !hasModifier();
  }

  /** Whether values are held as bytes that do not compare as the values do. */
  public boolean needsKey() {
    return switch (kind) {
      case ENUM, JSON, JSONB, JSONPATH -> true;
      case ARRAY, ROW -> anyPart(part -> part.needsKey() || !part.hasOneSpelling());
      default -> holdsPadding();
    };
  }

  private boolean hasOneSpelling() {
    return representation() == Representation.LONG || representation() == Representation.BYTES;
  }

  /** Whether it, or any type within it, passes a test. */
  public boolean contains(Predicate<SqlType> test) {
    return test.test(this) || anyPart(part -> part.contains(test));
  }

  private boolean anyPart(Predicate<SqlType> test) {
    return switch (parts) {
      case TypeParts.Element element -> test.test(element.type());
      case TypeParts.Fields fields -> fields.types().stream().anyMatch(test);
      case TypeParts.Labels _ -> false;
      case null -> false;
    };
  }

  /** The name in messages, without a modifier. */
  public String displayName() {
    UserType user = identity();
    if (user != null) {
      return user.name();
    }
    return parts instanceof TypeParts.Element(SqlType element)
        ? element.displayName() + "[]"
        : kind.displayName();
  }

  /** The type as PostgreSQL's messages spell it. */
  @Override
  public String toString() {
    if (!hasModifier() || domain != null) {
      return displayName();
    }
    return switch (kind) {
      case BPCHAR, VARCHAR -> kind.displayName() + "(" + length() + ")";
      case NUMERIC -> "numeric(" + precision() + "," + scale() + ")";
      case TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ ->
          kind.displayName().replaceFirst(" ", "(" + modifier + ") ");
      case ARRAY -> element() + "[]";
      default -> kind.displayName();
    };
  }
}
