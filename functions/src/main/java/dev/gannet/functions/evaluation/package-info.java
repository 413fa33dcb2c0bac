/**
 * Owns what an {@code Expr} means: its value over a batch ({@link
 * dev.gannet.functions.evaluation.Projection}), the rows where it is true ({@link
 * dev.gannet.functions.evaluation.Condition}), and what can be known of it without rows.
 *
 * <p>An expression compiles to a tree of nodes that each handle a whole vector. A branch of AND,
 * OR, CASE or COALESCE runs on a narrowed frame that holds only the rows which reach it, so other
 * rows raise no errors and kernels need no selection vectors.
 */
package dev.gannet.functions.evaluation;
