package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;

/** The collations that order text by code point, which is the one order that Gannet has. */
public final class Collations {

  private Collations() {}

  /** Raises the error, if any, that keeps values of a type from having a collation. */
  public static void check(QualifiedName collation, SqlType type) {
    TypeKind kind = type.isArray() ? type.element().kind() : type.kind();
    if (!kind.isText() && kind != TypeKind.UNKNOWN) {
      throw SqlError.of(
              SqlState.DATATYPE_MISMATCH,
              "collations are not supported by type %s",
              type.displayName())
          .at(collation.position());
    }
    Identifiers.checkCollation(collation);
  }
}
