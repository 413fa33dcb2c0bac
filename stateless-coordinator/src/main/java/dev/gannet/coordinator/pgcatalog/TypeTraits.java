package dev.gannet.coordinator.pgcatalog;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.datetime.IntervalQualifier;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What {@code information_schema} says of a type. A trait that does not apply is null. */
record TypeTraits(SqlType type) {
  private static final int MAX_TEXT_BYTES = 1 << 30;
  private static final int MAX_CHARACTER_BYTES = 4;
  private static final int SECOND_DIGITS = 6;

  String name() {
    if (type.kind() == TypeKind.ARRAY) {
      return "ARRAY";
    }
    return type.base().identity() == null ? type.base().displayName() : "USER-DEFINED";
  }

  @Nullable Integer length() {
    return isCharacters() && type.hasModifier() ? type.length() : null;
  }

  @Nullable Integer octets() {
    if (!isCharacters()) {
      return null;
    }
    return type.hasModifier() ? type.length() * MAX_CHARACTER_BYTES : MAX_TEXT_BYTES;
  }

  private boolean isCharacters() {
    return type.kind().isText() && type.kind() != TypeKind.NAME;
  }

  @Nullable Integer precision() {
    return switch (type.kind()) {
      case INT2, INT4, INT8 -> type.kind().wireLength() * Byte.SIZE;
      case FLOAT4 -> Float.PRECISION;
      case FLOAT8 -> Double.PRECISION;
      case NUMERIC -> type.hasModifier() ? type.precision() : null;
      default -> null;
    };
  }

  @Nullable Integer radix() {
    return switch (type.kind()) {
      case INT2, INT4, INT8, FLOAT4, FLOAT8 -> 2;
      case NUMERIC -> 10;
      default -> null;
    };
  }

  @Nullable Integer scale() {
    return switch (type.kind()) {
      case INT2, INT4, INT8 -> 0;
      case NUMERIC -> type.hasModifier() ? type.scale() : null;
      default -> null;
    };
  }

  @Nullable Integer secondDigits() {
    return switch (type.kind()) {
      case DATE -> 0;
      case TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ ->
          type.hasModifier() ? type.modifier() : SECOND_DIGITS;
      case INTERVAL -> Math.min(SECOND_DIGITS, IntervalQualifier.of(type).precision());
      default -> null;
    };
  }

  /** An interval's fields, as in "DAY TO SECOND". */
  @Nullable String fields(Namespace namespace) {
    String spelling = PgType.spelling(namespace, type.base(), type.modifier());
    return type.kind() == TypeKind.INTERVAL && spelling.contains(" ")
        ? spelling.substring(spelling.indexOf(' ') + 1).toUpperCase(Locale.ROOT)
        : null;
  }
}
