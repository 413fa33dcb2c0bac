/**
 * Owns join order. A tree of joins is taken apart into inputs and conditions, the conditions that
 * follow from those are added, and the cheapest tree is put together again.
 */
package dev.gannet.coordinator.optimizer.join;
