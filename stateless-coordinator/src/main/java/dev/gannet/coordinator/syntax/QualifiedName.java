package dev.gannet.coordinator.syntax;

import java.util.List;

/**
 * A dotted name: {@code [[database.]schema.]name} for a relation, type or function, and one part
 * more for a column.
 */
public record QualifiedName(List<String> parts, int position) {
  /** The last part. */
  public String name() {
    return parts.getLast();
  }

  /** The parts before the last. */
  public List<String> qualifiers() {
    return parts.subList(0, parts.size() - 1);
  }

  /** The name as messages spell it. */
  @Override
  public String toString() {
    return String.join(".", parts);
  }
}
