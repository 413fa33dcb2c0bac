package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.pgcatalog.ObjectNames;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.List;

/** Binds the casts to {@code regclass} and its kin, which look an object up in the catalog. */
final class ReferenceCasts {
  private final Scope scope;

  ReferenceCasts(Scope scope) {
    this.scope = scope;
  }

  static boolean leadsToReference(SqlType type) {
    return scalar(type).kind().isReference();
  }

  private static SqlType scalar(SqlType type) {
    return type.kind() == TypeKind.ARRAY ? type.element() : type;
  }

  /** A literal is looked up now, so that a stored text follows its object through renames. */
  Scalar literal(String text, SqlType type, int position) {
    if (type.isArray()) {
      return cast(new Scalar.Constant(Bytes.of(text), SqlType.TEXT), type);
    }
    try {
      return new Scalar.Constant(
          ObjectNames.parse(scope.namespace(), type.kind(), text, position).toBytes(), type);
    } catch (SqlError e) {
      throw e.at(position);
    }
  }

  Scalar cast(Scalar value, SqlType type) {
    Coercion coercion = scope.coercion();
    boolean named = scalar(value.type()).kind().isText();
    TypeKind from = type.isArray() ? TypeKind.TEXT_ARRAY : named ? TypeKind.TEXT : TypeKind.OID;
    Scalar source = type.isArray() && !named ? coercion.cast(value, SqlType.OID.array()) : value;
    return new SessionCallBinder(scope)
        .applyTo(
            ObjectNames.cast(scalar(type).kind(), from),
            List.of(coercion.cast(source, SqlType.of(from))));
  }

  /** The OID of the object that an argument denotes, which is looked up only if it is a name. */
  Scalar oid(Operand argument, TypeKind kind) {
    Coercion coercion = scope.coercion();
    boolean named = argument.isUntyped() || argument.kind().isText();
    return coercion.cast(
        named ? coercion.to(argument, SqlType.of(kind)) : argument.value(), SqlType.OID);
  }

  /** The value of {@code pg_typeof}. */
  Scalar typeOf(Operand argument) {
    return literal(
        Integer.toString(argument.type().oid()),
        SqlType.of(TypeKind.REGTYPE),
        SqlError.NO_POSITION);
  }
}
