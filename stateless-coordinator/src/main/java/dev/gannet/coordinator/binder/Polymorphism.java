package dev.gannet.coordinator.binder;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the types in which an overload takes some arguments, by PostgreSQL's polymorphic rules. */
final class Polymorphism {
  private Polymorphism() {}

  /**
   * The type for each argument, or null if the overload cannot take them. Where untyped arguments
   * leave a polymorphic type open, it is unknown.
   */
  static @Nullable List<SqlType> resolve(List<TypeKind> declared, List<SqlType> arguments) {
    if (declared.size() != arguments.size()) {
      return null;
    }
    SqlType same = SqlType.UNKNOWN;
    SqlType compatible = SqlType.UNKNOWN;
    for (int i = 0; i < declared.size(); i++) {
      TypeKind kind = declared.get(i);
      if (kind.isPolymorphic() && arguments.get(i).kind() != TypeKind.UNKNOWN) {
        SqlType given = given(kind, arguments.get(i).withoutModifier());
        if (given == null) {
          return null;
        } else if (kind == TypeKind.ANYCOMPATIBLE || kind == TypeKind.ANYCOMPATIBLEARRAY) {
          compatible = Coercion.wider(compatible, given);
          if (compatible == null) {
            return null;
          }
        } else if (kind != TypeKind.ROW) {
          if (same.kind() != TypeKind.UNKNOWN && same.oid() != given.oid()) {
            return null;
          }
          same = given;
        }
      }
    }
    return types(
        declared,
        arguments,
        same,
        compatible.kind() == TypeKind.UNKNOWN ? SqlType.TEXT : compatible);
  }

  /** What an argument says of the element type, or null if it is not of the declared sort. */
  private static @Nullable SqlType given(TypeKind declared, SqlType argument) {
    return switch (declared) {
      case ARRAY, ANYCOMPATIBLEARRAY -> argument.isArray() ? argument.element() : null;
      case ANYNONARRAY -> argument.isArray() ? null : argument;
      case ENUM, ROW -> argument.kind() == declared ? argument : null;
      default -> argument;
    };
  }

  private static @Nullable List<SqlType> types(
      List<TypeKind> declared, List<SqlType> arguments, SqlType same, SqlType compatible) {
    boolean open = same.kind() == TypeKind.UNKNOWN;
    List<SqlType> types = new ArrayList<>();
    for (int i = 0; i < declared.size(); i++) {
      SqlType argument = arguments.get(i);
      SqlType type =
          switch (declared.get(i)) {
            case UNKNOWN -> argument.kind() == TypeKind.UNKNOWN ? SqlType.TEXT : argument;
            case ROW -> argument;
            case ANYELEMENT, ANYNONARRAY -> same;
            case ENUM -> same.kind() == TypeKind.ENUM ? same : null;
            case ARRAY -> open ? same : same.kind() == TypeKind.ARRAY ? null : same.array();
            case ANYCOMPATIBLE -> compatible;
            case ANYCOMPATIBLEARRAY ->
                compatible.kind() == TypeKind.ARRAY ? null : compatible.array();
            default -> SqlType.of(declared.get(i));
          };
      if (type == null || !Casts.allowed(argument, type, CastContext.IMPLICIT)) {
        return null;
      }
      types.add(type);
    }
    return types;
  }
}
