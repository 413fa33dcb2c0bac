/** Owns the step from a task's fragments to running pipelines. */
package dev.gannet.executor.task;
