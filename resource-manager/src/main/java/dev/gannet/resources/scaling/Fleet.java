package dev.gannet.resources.scaling;

import java.util.Map;

/**
 * The nodes that should be running.
 *
 * @param term of the manager that wants them, so that a deposed one can be ignored
 * @param executors by warehouse; one that is not listed has none
 */
public record Fleet(long term, int coordinators, Map<String, Integer> executors) {
  public static final int MAX_COORDINATORS = 64;

  public Fleet {
    executors = Map.copyOf(executors);
  }
}
