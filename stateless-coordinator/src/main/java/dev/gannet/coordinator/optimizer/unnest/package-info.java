/**
 * Owns the translation of a bound tree into the algebra, which turns every subquery and lateral
 * reference into a join. Correlated conditions are pulled up into that join where they can be.
 * Elsewhere the subquery is computed once for each distinct set of outer values.
 */
package dev.gannet.coordinator.optimizer.unnest;
