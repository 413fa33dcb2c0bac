/**
 * Owns an executor's ends of the streams on the forward bus: rows, and the keys of runtime filters.
 */
package dev.gannet.executor.motion;
