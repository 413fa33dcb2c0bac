package dev.gannet.coordinator.syntax;

import java.util.List;

/** What CREATE TYPE or CREATE DOMAIN says that a type is. */
public sealed interface TypeBody {
  /** AS ENUM. */
  record Labels(List<String> labels) implements TypeBody {}

  /** One field of a composite type. */
  record Field(Name name, TypeName type) {}

  /** AS, with fields. */
  record Fields(List<Field> fields) implements TypeBody {}

  /** A domain, with its default and constraints as the changes that would add them. */
  record Domain(TypeName base, List<Alteration.OfType> changes) implements TypeBody {}
}
