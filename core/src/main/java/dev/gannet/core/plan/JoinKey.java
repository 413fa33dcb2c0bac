package dev.gannet.core.plan;

/**
 * An equality between a probe column and a build column, of types that {@code Comparison} allows.
 *
 * @param nullsEqual whether NULL matches NULL
 */
public record JoinKey(int probeColumn, int buildColumn, boolean nullsEqual) {}
