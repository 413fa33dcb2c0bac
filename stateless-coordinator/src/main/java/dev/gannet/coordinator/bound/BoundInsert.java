package dev.gannet.coordinator.bound;

/**
 * Rows to add to a table. The writer checks NOT NULL.
 *
 * @param rows gives every column of the table, in its order and of exactly its type, with the
 *     defaults filled in
 */
public record BoundInsert(int tableOid, BoundQuery rows) {}
