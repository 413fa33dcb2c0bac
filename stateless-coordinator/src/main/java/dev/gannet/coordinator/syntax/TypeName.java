package dev.gannet.coordinator.syntax;

import java.util.List;

/**
 * A type under its name in {@code pg_type}: the parser turns {@code double precision} into {@code
 * float8}.
 *
 * @param modifiers the numbers in parentheses
 * @param intervalFields an interval's field, or the first and last of its range, in upper case
 */
public record TypeName(
    QualifiedName name, List<Integer> modifiers, List<String> intervalFields, boolean array) {
  public TypeName(QualifiedName name, List<Integer> modifiers) {
    this(name, modifiers, List.of(), false);
  }

  public TypeName asArray() {
    return new TypeName(name, modifiers, intervalFields, true);
  }
}
