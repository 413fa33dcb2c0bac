/**
 * Owns threads, waiting and cancellation. A pipeline is a source, transforms and a sink; a driver
 * pushes batches through one instance of each, and leaves its thread whenever it would wait.
 */
package dev.gannet.executor.pipeline;
