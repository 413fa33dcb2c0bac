/** Owns the functions, operators and constructors of arrays and rows. Their text is the codecs'. */
@NullMarked
package dev.gannet.functions.array;

import org.jspecify.annotations.NullMarked;
