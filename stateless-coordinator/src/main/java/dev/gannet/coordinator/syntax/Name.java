package dev.gannet.coordinator.syntax;

/** An identifier, already folded to lower case unless it was quoted, and cut to 63 bytes. */
public record Name(String text, int position) {}
