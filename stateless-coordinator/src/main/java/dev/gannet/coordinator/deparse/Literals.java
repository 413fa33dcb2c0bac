package dev.gannet.coordinator.deparse;

import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.codec.TextCodec;
import java.util.Optional;
import java.util.regex.Pattern;

/** Prints constants, each in a form that is read back as the same value of the same type. */
record Literals(Place place) {
  private static final Pattern FRACTION = Pattern.compile("[0-9]+\\.[0-9]+");

  static boolean isUntyped(Expression node) {
    return node instanceof Expression.StringLiteral || node instanceof Expression.NullLiteral;
  }

  /** A bare string or NULL, as a value of a type. */
  Piece untyped(Expression node, SqlType type) {
    Optional<String> object =
        node instanceof Expression.StringLiteral
            ? place.objectAt(node.position())
            : Optional.empty();
    if (object.isPresent()) {
      return Piece.atom(
          Identifiers.literal(object.get())
              + "::"
              + (type.equals(SqlType.UNKNOWN) ? "regclass" : place.typeName(type)));
    } else if (node instanceof Expression.StringLiteral string) {
      return typed(string.value(), type);
    }
    return Piece.atom(type.equals(SqlType.UNKNOWN) ? "NULL" : "NULL::" + place.typeName(type));
  }

  Piece typed(String written, SqlType type) {
    if (type.equals(SqlType.UNKNOWN)) {
      return Piece.atom(Identifiers.literal(written));
    }
    String text = canonical(written, type);
    if (type.equals(SqlType.BOOL)) {
      return Piece.atom(text.equals("t") ? "true" : "false");
    } else if ((type.equals(SqlType.INT4) && !text.startsWith("-"))
        || (type.equals(SqlType.NUMERIC) && FRACTION.matcher(text).matches())) {
      return Piece.atom(text);
    }
    return Piece.atom(Identifiers.literal(text) + "::" + place.typeName(type));
  }

  /** Text that only the binder can read, such as {@code today}, stays as it is. */
  private String canonical(String written, SqlType type) {
    SqlType read = type.kind() == TypeKind.INTERVAL ? type : type.withoutModifier();
    try {
      Object value = TextCodec.of(read, place.namespace().literalZone()).parse(written);
      return TextCodec.of(read, place.namespace().zone()).format(value);
    } catch (SqlError _) {
      return written;
    }
  }
}
