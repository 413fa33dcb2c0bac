/**
 * Owns the mathematical functions beyond plain arithmetic: roots, powers, logarithms, trigonometry,
 * the rounding of floats, bit operators, {@code random} and {@code pg_sleep}.
 */
package dev.gannet.functions.math;
