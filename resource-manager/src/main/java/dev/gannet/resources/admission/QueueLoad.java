package dev.gannet.resources.admission;

/**
 * What one queue is doing in one warehouse.
 *
 * @param queue its OID
 * @param admitted counts all that it has ever admitted, so that a short statement between two looks
 *     is noticed
 */
public record QueueLoad(
    String warehouse, int queue, int running, int waiting, int segments, long admitted) {}
