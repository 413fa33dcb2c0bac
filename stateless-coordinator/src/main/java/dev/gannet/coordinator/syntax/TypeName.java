package dev.gannet.coordinator.syntax;

import java.util.List;

/**
 * A type under its name in {@code pg_type}: the parser turns {@code double precision} into {@code
 * float8}. An interval's modifiers are its mask of fields, then its precision if it has one.
 */
public record TypeName(QualifiedName name, List<Integer> modifiers) {}
