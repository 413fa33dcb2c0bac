/** Owns the rewrites of the algebra that need no estimates, one to a file. */
package dev.gannet.coordinator.optimizer.rewrite;
