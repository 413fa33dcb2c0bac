/**
 * Owns the bound tree: a query with names resolved, types settled and every cast explicit. The
 * binder makes it and the optimizer reads it; it shows no dialect.
 */
package dev.gannet.coordinator.bound;
