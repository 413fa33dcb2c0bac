/**
 * Owns the syntax tree: SQL as it was written, with no name resolved. Every position is a {@code
 * char} offset, from 0, in the text that was parsed.
 */
package dev.gannet.coordinator.syntax;
