package dev.gannet.coordinator.syntax;

/** A statement and the range of text that it came from, without the semicolon. */
public record ParsedStatement(Statement statement, int start, int end) {}
