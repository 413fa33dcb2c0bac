package dev.gannet.executor;

/**
 * The size of an executor.
 *
 * @param memoryBytes for its cache and its queries together
 */
public record ExecutorConfig(int threads, long memoryBytes) {}
