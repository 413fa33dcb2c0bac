/**
 * Owns the algebra that the optimizer's phases pass to each other: relational operators without
 * subqueries. In its expressions the index of an {@code Expr.Column} is not a position but an id,
 * which means the same value wherever it is visible.
 */
package dev.gannet.coordinator.optimizer.algebra;
