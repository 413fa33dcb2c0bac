/**
 * Owns the columns that flow through the engine.
 *
 * <p>A vector never changes once made, but its arrays may belong to a {@link
 * dev.gannet.core.vector.Scratch} and be reused. So a batch or vector that a method receives is
 * borrowed: to keep its values, copy them with a {@link dev.gannet.core.vector.VectorBuilder}.
 * Arrays may be longer than their vector. The slot of a NULL holds an arbitrary value, on which no
 * kernel may fail; in a {@code BytesVector} it is still a range within the data.
 */
package dev.gannet.core.vector;
