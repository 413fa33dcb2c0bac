/**
 * Owns PostgreSQL's grammar: text in, syntax tree out. It knows no catalog. Text that PostgreSQL
 * cannot parse is a syntax error; a construct that it can, and the tree cannot hold, is {@code
 * 0A000} at the keyword that begins it.
 */
package dev.gannet.coordinator.parser;
