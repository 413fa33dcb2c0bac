package dev.gannet.metadata;

/**
 * A point in a transaction, as how many of each thing it had by then.
 *
 * @param changes to the catalog or to rows
 * @param writes prefixes for new files
 */
public record Savepoint(int changes, int locks, int writes) {}
