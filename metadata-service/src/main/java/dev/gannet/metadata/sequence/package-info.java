/** Owns the values of sequences, which are outside transactions and versions. */
@NullMarked
package dev.gannet.metadata.sequence;

import org.jspecify.annotations.NullMarked;
