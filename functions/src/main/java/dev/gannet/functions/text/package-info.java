/**
 * Owns the functions and operators on text. They work on UTF-8 in place and count in characters;
 * case follows Unicode's simple mappings, as in PostgreSQL's built-in {@code C.UTF-8} locale.
 */
package dev.gannet.functions.text;
