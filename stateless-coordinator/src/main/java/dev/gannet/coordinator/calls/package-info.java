/**
 * Owns the SQL functions that need the catalog or a session's state. Executors send their arguments
 * here, a batch at a time.
 */
@NullMarked
package dev.gannet.coordinator.calls;

import org.jspecify.annotations.NullMarked;
