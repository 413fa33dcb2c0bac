package dev.gannet.core.type;

/**
 * A logical type. Every value of a type with a modifier has been fitted to that modifier.
 *
 * @param modifier PostgreSQL's {@code typmod}, in its encoding
 */
public record SqlType(TypeKind kind, int modifier) {
  public static final int NO_MODIFIER = -1;

  public static final SqlType BOOL = of(TypeKind.BOOL);
  public static final SqlType INT2 = of(TypeKind.INT2);
  public static final SqlType INT4 = of(TypeKind.INT4);
  public static final SqlType INT8 = of(TypeKind.INT8);
  public static final SqlType FLOAT4 = of(TypeKind.FLOAT4);
  public static final SqlType FLOAT8 = of(TypeKind.FLOAT8);
  public static final SqlType NUMERIC = of(TypeKind.NUMERIC);
  public static final SqlType BPCHAR = of(TypeKind.BPCHAR);
  public static final SqlType VARCHAR = of(TypeKind.VARCHAR);
  public static final SqlType TEXT = of(TypeKind.TEXT);
  public static final SqlType DATE = of(TypeKind.DATE);
  public static final SqlType TIMESTAMP = of(TypeKind.TIMESTAMP);
  public static final SqlType INTERVAL = of(TypeKind.INTERVAL);
  public static final SqlType UNKNOWN = of(TypeKind.UNKNOWN);

  /** PostgreSQL adds the size of a length word to the modifiers of text and numeric types. */
  private static final int HEADER = 4;

  public static SqlType of(TypeKind kind) {
    return new SqlType(kind, NO_MODIFIER);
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

  public boolean hasModifier() {
    return modifier != NO_MODIFIER;
  }

  public SqlType withoutModifier() {
    return of(kind);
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

  /** The type as PostgreSQL's messages spell it. */
  @Override
  public String toString() {
    if (!hasModifier()) {
      return kind.displayName();
    }
    return switch (kind) {
      case BPCHAR, VARCHAR -> kind.displayName() + "(" + length() + ")";
      case NUMERIC -> "numeric(" + precision() + "," + scale() + ")";
      case TIMESTAMP -> "timestamp(" + modifier + ") without time zone";
      default -> kind.displayName();
    };
  }
}
