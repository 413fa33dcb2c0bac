/**
 * Owns the templates of {@code to_char}, {@code to_date}, {@code to_timestamp} and {@code
 * to_number}, in the C locale.
 */
@NullMarked
package dev.gannet.functions.formatting;

import org.jspecify.annotations.NullMarked;
