package dev.gannet.coordinator.syntax;

/**
 * FOR UPDATE or one of its kin, on one relation.
 *
 * @param clause as errors spell it
 * @param relation which may turn out to be a WITH query
 */
public record RowLock(String clause, boolean exclusive, QualifiedName relation, boolean noWait) {}
