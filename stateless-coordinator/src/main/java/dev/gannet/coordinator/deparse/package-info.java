/**
 * Owns writing stored definitions back as SQL, with today's names and in PostgreSQL's style. It
 * binds the stored text again, and prints the syntax tree with what the binder found.
 */
@NullMarked
package dev.gannet.coordinator.deparse;

import org.jspecify.annotations.NullMarked;
