/**
 * Owns the SQL/JSON path language: its text, its evaluation on jsonb trees, and the functions that
 * use it.
 */
@NullMarked
package dev.gannet.functions.jsonpath;

import org.jspecify.annotations.NullMarked;
