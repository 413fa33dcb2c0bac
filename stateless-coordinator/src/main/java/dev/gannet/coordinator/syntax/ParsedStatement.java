package dev.gannet.coordinator.syntax;

import java.util.List;

/**
 * A statement and the range of text that it came from, without the semicolon.
 *
 * @param rowLocks those of all its queries, at any depth. They change no query's meaning.
 */
public record ParsedStatement(Statement statement, int start, int end, List<RowLock> rowLocks) {}
