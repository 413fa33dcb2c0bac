/**
 * Owns PostgreSQL's arithmetic on integers, floats and numerics.
 *
 * <p>A numeric operation tries three forms in turn, a whole vector at a time: 64 bits, 128 bits,
 * then objects. {@link dev.gannet.functions.arithmetic.Numerics} defines the results; the scaled
 * forms are faster ways to the same digits, and give {@code null} when a value does not fit them.
 */
package dev.gannet.functions.arithmetic;
