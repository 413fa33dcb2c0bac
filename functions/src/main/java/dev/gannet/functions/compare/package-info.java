/** Owns the order of values whose bytes do not compare as they do. Knows nothing of expressions. */
@NullMarked
package dev.gannet.functions.compare;

import org.jspecify.annotations.NullMarked;
