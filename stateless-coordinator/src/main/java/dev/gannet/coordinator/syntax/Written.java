package dev.gannet.coordinator.syntax;

/**
 * A part of a statement that is stored as text.
 *
 * @param start the offset of {@code text} in the statement, whose positions the tree has
 */
public record Written<T>(T tree, String text, int start) {}
