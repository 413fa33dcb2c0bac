/**
 * Owns the rewriting of scalar expressions into cheaper ones with the same value. Constants are
 * folded by the kernels that executors use, so an expression has one meaning.
 */
package dev.gannet.coordinator.optimizer.simplify;
