package dev.gannet.core.control;

/**
 * One try at running a query. Frames, runtime filters and output files all carry it.
 *
 * @param query unique in the cluster
 */
public record Attempt(long query, int number) {}
