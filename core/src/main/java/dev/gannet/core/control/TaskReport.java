package dev.gannet.core.control;

import dev.gannet.core.storage.WriteResult;
import java.util.Map;

/**
 * What an executor did for a task.
 *
 * @param profiles by plan node id
 * @param written durable, for the coordinator to commit
 */
public record TaskReport(Map<Integer, OperatorProfile> profiles, WriteResult written) {}
