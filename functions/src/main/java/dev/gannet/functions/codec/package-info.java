/**
 * Owns the text form of every type: what literals, COPY, casts and results read and write. It knows
 * nothing of files or of the wire.
 */
package dev.gannet.functions.codec;
