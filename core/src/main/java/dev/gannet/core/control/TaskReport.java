package dev.gannet.core.control;

import dev.gannet.core.storage.DataFile;
import java.util.List;
import java.util.Map;

/**
 * What an executor did for a task.
 *
 * @param profiles by plan node id
 * @param files written and durable, for the coordinator to commit
 */
public record TaskReport(Map<Integer, OperatorProfile> profiles, List<DataFile> files) {}
