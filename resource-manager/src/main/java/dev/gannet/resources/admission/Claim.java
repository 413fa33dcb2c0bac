package dev.gannet.resources.admission;

import dev.gannet.core.control.NodeId;

/**
 * A statement's request to run.
 *
 * @param number rises with each claim of its coordinator
 * @param wanted the executors that it could use, if there were so many
 * @param nested whether its session is running another already. It does not queue, since it would
 *     be waiting for itself
 */
public record Claim(
    NodeId coordinator,
    long number,
    String warehouse,
    QueueLimits limits,
    int wanted,
    boolean nested) {}
